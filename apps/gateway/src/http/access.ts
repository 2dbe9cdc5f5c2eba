import { Failure, parseInput } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { RateLimit } from '@lodewright/service/rate-limit';
import { Injectable } from '@nestjs/common';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { z } from 'zod';
import type { Bearer } from '../tokens/bearer.ts';
import { TokensService } from '../tokens/tokens.service.ts';
import { readJsonBody } from './json-body.ts';

const FAILED_SIGN_INS_PER_MINUTE = 120;
const MAX_ANONYMOUS_BYTES = 1_024;

function refusalOf(secret: string | undefined): string {
  if (!secret)
    return 'Send a token as "Authorization: Bearer TOKEN". The first admin token is in connection.json, in the data folder.';
  if (secret.startsWith('lws_')) return 'This sign-in has ended, or its token was revoked. Sign in again.';
  return 'This token is unknown or revoked. Ask an admin for a new one. If it is the one in connection.json, restart Lodewright, which then replaces it.';
}

/** Who is calling, how often, and which servers they may see. REST and MCP share it. */
@Injectable()
export class Access {
  private readonly rate = new RateLimit();

  constructor(
    private readonly tokens: TokensService,
    private readonly settings: SettingsStore,
  ) {}

  async identify(request: IncomingMessage, response: ServerResponse): Promise<Bearer> {
    const secret = /^Bearer +(\S{1,512})$/i.exec(request.headers.authorization ?? '')?.[1];
    const bearer = secret ? await this.tokens.bearerOf(secret) : null;
    await this.limitRate(bearer, request, response);
    if (bearer) return bearer;
    throw new Failure('unauthorized', refusalOf(secret));
  }

  serversOf(bearer: Bearer): string[] {
    return Object.keys(this.settings.current.servers).filter((id) => bearer.servers?.includes(id) ?? true);
  }

  /** With no id, the token's only server, or `default`. A server that the token may not use looks like none at all. */
  server(bearer: Bearer, id: string | undefined): string {
    const servers = this.serversOf(bearer);
    const chosen = id ?? (servers.length === 1 ? servers[0] : 'default');
    if (chosen !== undefined && servers.includes(chosen)) return chosen;
    const cause = id === undefined ? 'Name a server, as in /mcp/ID.' : 'There is no such server for this token.';
    throw new Failure('not_found', `${cause} It can use: ${servers.slice(0, 50).join(', ') || 'none'}.`);
  }

  body(request: IncomingMessage): Promise<unknown> {
    return readJsonBody(request, this.settings.current.gateway['max-body-bytes']);
  }

  /** A request that comes with no token counts as a failed sign-in does. */
  admitAnonymous(request: IncomingMessage, response: ServerResponse): Promise<void> {
    return this.limitRate(null, request, response);
  }

  async anonymousBody<Body extends z.ZodType>(
    request: IncomingMessage,
    response: ServerResponse,
    schema: Body,
  ): Promise<z.output<Body>> {
    await this.admitAnonymous(request, response);
    return parseInput(schema, await readJsonBody(request, MAX_ANONYMOUS_BYTES));
  }

  private async limitRate(bearer: Bearer | null, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [key, perMinute] = bearer
      ? [bearer.tokenId, this.settings.current.gateway['requests-per-minute']]
      : [request.socket.remoteAddress ?? '', FAILED_SIGN_INS_PER_MINUTE];
    const { verdict, waitSeconds } = await this.rate.admit(key, perMinute);
    if (verdict !== 'allow') {
      response.setHeader('retry-after', waitSeconds);
      const fix = bearer ? 'or raise gateway.requests-per-minute' : 'and send a valid token';
      throw new Failure('rate_limited', `Over ${perMinute} requests a minute. Wait ${waitSeconds} s, ${fix}.`);
    }
  }
}
