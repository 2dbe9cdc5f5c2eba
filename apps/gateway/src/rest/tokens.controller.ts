import { type Page, pageOf } from '@lodewright/contracts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import {
  createdTokenSchema,
  newTokenSchema,
  tokenQuerySchema,
  tokenSchema,
  type TokenView,
} from '../tokens/token-schemas.ts';
import { TokensService } from '../tokens/tokens.service.ts';

const admin = { role: 'admin', allServers: true } as const;

@Controller()
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Endpoint('POST /v1/tokens', {
    ...admin,
    summary: 'Create a token',
    body: newTokenSchema,
    status: 201,
    returns: createdTokenSchema,
  })
  createToken(@TheCall() { bearer, body }: Call<typeof newTokenSchema>): Promise<TokenView> {
    return this.tokens.create(bearer, body);
  }

  @Endpoint('GET /v1/tokens', {
    ...admin,
    summary: 'List the tokens',
    query: tokenQuerySchema,
    returns: pageOf(tokenSchema),
  })
  listTokens(@TheCall() { query }: Call<never, typeof tokenQuerySchema>): Promise<Page<TokenView>> {
    return this.tokens.list(query);
  }

  @Endpoint('DELETE /v1/tokens/{id}', { ...admin, summary: 'Revoke a token', returns: tokenSchema })
  revokeToken(@TheCall() { bearer, id }: Call): Promise<TokenView> {
    return this.tokens.revoke(bearer, id);
  }
}
