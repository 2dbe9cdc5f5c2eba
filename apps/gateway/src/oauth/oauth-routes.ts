import { Failure } from '@lodewright/contracts';
import { InvalidGrantError, InvalidRequestError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { OAuthServerProvider } from '@modelcontextprotocol/sdk/server/auth/provider.js';
import { mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import { Injectable } from '@nestjs/common';
import type { NextFunction, Request, Response } from 'express';
import { CONSENT_PAGE } from '../dashboard/dashboard-files.ts';
import { Access } from '../http/access.ts';
import { publicOrigin } from '../http/origin-check.ts';
import { Consents } from './consents.ts';
import { OAuthClients } from './oauth-clients.ts';

const OAUTH_PATH =
  /^\/(?:authorize|token|register|\.well-known\/oauth-(?:authorization-server|protected-resource(\/mcp(?:\/[\w-]+)?)?))$/;

/** Its limits are by address and in one process, as `Access` has them already. */
const unlimited = { rateLimit: false } as const;

/** OAuth for hosted MCP clients, through the SDK's router. What it grants is a token like any other, but for /mcp alone. */
@Injectable()
export class OAuthRoutes {
  private readonly provider: OAuthServerProvider;

  constructor(
    private readonly access: Access,
    clientsStore: OAuthClients,
    consents: Consents,
  ) {
    this.provider = {
      clientsStore,
      authorize: async (client, params, response) =>
        response.redirect(`${CONSENT_PAGE}#consent=${await consents.ask(client, params)}`),
      challengeForAuthorizationCode: async (client, code) => (await consents.withCode(client, code)).codeChallenge,
      exchangeAuthorizationCode: async (client, code, _verifier, redirectUri) => ({
        token_type: 'Bearer',
        access_token: await consents.redeem(client, code, redirectUri),
      }),
      exchangeRefreshToken: () => Promise.reject(new InvalidGrantError('A token lasts until it is revoked.')),
      // Only the SDK's bearer middleware calls it, and `Access` checks tokens here.
      verifyAccessToken: () => Promise.reject(new Error('Access.identify checks tokens')),
    };
  }

  async handle(request: Request, response: Response, next: NextFunction): Promise<void> {
    const match = OAUTH_PATH.exec(request.path);
    if (!match) return next();
    await this.access.admitAnonymous(request, response);
    const origin = publicOrigin(request);
    if (!origin)
      throw new Failure(
        'not_found',
        'OAuth needs HTTPS. Put the gateway behind a proxy that passes on Host, and sets X-Forwarded-Proto.',
      );
    // The gateway may have several names, and the router takes one.
    const router = mcpAuthRouter({
      provider: this.provider,
      issuerUrl: new URL(origin),
      resourceServerUrl: new URL(match[1] ?? '/', origin),
      resourceName: 'Lodewright',
      authorizationOptions: unlimited,
      tokenOptions: unlimited,
      clientRegistrationOptions: { ...unlimited, clientSecretExpirySeconds: 0 },
    });
    router(request, response, (error?: unknown) => {
      if (!(error instanceof Error)) return next();
      response
        .status(400)
        .json(new InvalidRequestError(`The body cannot be read: ${error.message}`).toResponseObject());
    });
  }
}
