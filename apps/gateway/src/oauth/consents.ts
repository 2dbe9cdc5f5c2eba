import { Failure } from '@lodewright/contracts';
import { storable } from '@lodewright/service';
import { InvalidGrantError, InvalidRequestError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { AuthorizationParams } from '@modelcontextprotocol/sdk/server/auth/provider.js';
import type { OAuthClientInformationFull as Client } from '@modelcontextprotocol/sdk/shared/auth.js';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { Database } from '../database.ts';
import type { Consent, Prisma } from '../generated/client.ts';
import type { Bearer } from '../tokens/bearer.ts';
import { hashOf, newSecret } from '../tokens/secrets.ts';
import { TokensService } from '../tokens/tokens.service.ts';
import type { consentSchema, Grant } from './consent-schemas.ts';

const ASKING_MS = 10 * 60_000;
const CODE_MS = 60_000;
const MAX_PARAMETER_LENGTH = 2_048;

const nameOf = ({ client_name: name = '' }: Client): string =>
  [...name.replace(/\p{C}/gu, '').trim()].slice(0, 64).join('') || 'unnamed client';

const unanswered = (id: string): Prisma.ConsentWhereInput => ({ id, codeHash: null, expiresAt: { gt: new Date() } });

const gone = (): Failure =>
  new Failure('not_found', 'This request has been answered, or has expired. Connect again from the client.');

const badCode = (): Error => new InvalidGrantError('The code is unknown, used or expired. Connect again.');

function redirectOf({ redirectUri, state }: Consent, answer: Record<string, string>): string {
  const url = new URL(redirectUri);
  for (const [name, value] of Object.entries({ ...answer, ...(state !== null && { state }) }))
    url.searchParams.set(name, value);
  return url.href;
}

/** A client asks, an admin answers, and the answer's code is swapped for a token. In Postgres, so any replica serves it. */
@Injectable()
export class Consents {
  constructor(
    private readonly db: Database,
    private readonly tokens: TokensService,
  ) {}

  async ask(client: Client, { redirectUri, state, codeChallenge }: AuthorizationParams): Promise<string> {
    if ([state ?? '', codeChallenge].some(({ length }) => length > MAX_PARAMETER_LENGTH))
      throw new InvalidRequestError(`state and code_challenge are at most ${MAX_PARAMETER_LENGTH} characters.`);
    await this.db.consent.deleteMany({ where: { expiresAt: { lt: new Date() } } });
    const asked = storable({ clientId: client.client_id, name: nameOf(client), redirectUri, state, codeChallenge });
    const expiresAt = new Date(Date.now() + ASKING_MS);
    return (await this.db.consent.create({ data: { id: randomUUID(), expiresAt, ...asked } })).id;
  }

  async view(id: string): Promise<z.output<typeof consentSchema>> {
    const consent = await this.db.consent.findFirst({ where: unanswered(id) });
    if (!consent) throw gone();
    const { protocol, host } = new URL(consent.redirectUri);
    return { client: consent.name, returnsTo: `${protocol}//${host}` };
  }

  async approve(id: string, by: Bearer, grant: Grant): Promise<string> {
    const code = newSecret('');
    const data = { codeHash: hashOf(code), grant, grantedBy: by.tokenId, expiresAt: new Date(Date.now() + CODE_MS) };
    return redirectOf(await this.answer(id, data), { code });
  }

  async deny(id: string): Promise<string> {
    return redirectOf(await this.answer(id, { expiresAt: new Date(0) }), { error: 'access_denied' });
  }

  async withCode({ client_id: clientId }: Client, code: string): Promise<Consent> {
    const consent = await this.db.consent.findUnique({
      where: { codeHash: hashOf(code), clientId, expiresAt: { gt: new Date() } },
    });
    if (!consent) throw badCode();
    return consent;
  }

  /** Returns the new token's secret. */
  async redeem(client: Client, code: string, redirectUri: string | undefined): Promise<string> {
    const { id, name, clientId, grant, grantedBy, ...asked } = await this.withCode(client, code);
    if (redirectUri !== undefined && redirectUri !== asked.redirectUri)
      throw new InvalidGrantError('redirect_uri is not the one that the code was sent to.');
    if ((await this.db.consent.deleteMany({ where: { id } })).count === 0) throw badCode();
    const fields = { name, plainText: false, ...(grant as Grant) };
    return (await this.tokens.create({ tokenId: grantedBy ?? '' }, fields, clientId)).token;
  }

  private async answer(id: string, data: Prisma.ConsentUpdateManyMutationInput): Promise<Consent> {
    const [consent] = await this.db.consent.updateManyAndReturn({ where: unanswered(id), data });
    if (!consent) throw gone();
    return consent;
  }
}
