import { storable } from '@lodewright/service';
import type { OAuthRegisteredClientsStore } from '@modelcontextprotocol/sdk/server/auth/clients.js';
import { InvalidClientMetadataError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { OAuthClientInformationFull as Client } from '@modelcontextprotocol/sdk/shared/auth.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../database.ts';

const MAX_METADATA_BYTES = 8_192;
/** Anybody may register, so of those that nobody has allowed, only the newest are kept. */
const MAX_UNUSED = 1_000;

function crossesInTheClear(uri: string): boolean {
  const { protocol, hostname } = new URL(uri);
  return protocol === 'http:' && !['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}

/** The clients that have registered. That gives them no rights, and their secrets open nothing without a consent. */
@Injectable()
export class OAuthClients implements OAuthRegisteredClientsStore {
  constructor(private readonly db: Database) {}

  async getClient(id: string): Promise<Client | undefined> {
    if (!z.uuid().safeParse(id).success) return undefined;
    return (await this.db.oAuthClient.findUnique({ where: { id } }))?.metadata as Client | undefined;
  }

  async registerClient(given: Omit<Client, 'client_id'>): Promise<Client> {
    if (Buffer.byteLength(JSON.stringify(given)) > MAX_METADATA_BYTES)
      throw new InvalidClientMetadataError(`A client's metadata is at most ${MAX_METADATA_BYTES} bytes.`);
    if (given.redirect_uris.length === 0 || given.redirect_uris.some(crossesInTheClear))
      throw new InvalidClientMetadataError('Give redirect_uris, with plain http only for localhost.');
    // The SDK has added the id. It takes a secret only in the body, whichever way the client has asked for.
    const method = given.client_secret ? 'client_secret_post' : 'none';
    const client = storable({ ...given, token_endpoint_auth_method: method }) as Client;
    const unused = { tokens: { none: {} } };
    const surplus = await this.db.oAuthClient.findMany({
      where: unused,
      orderBy: { createdAt: 'desc' },
      skip: MAX_UNUSED - 1,
      select: { id: true },
    });
    await this.db.oAuthClient.deleteMany({ where: { id: { in: surplus.map(({ id }) => id) }, ...unused } });
    await this.db.oAuthClient.create({ data: { id: client.client_id, metadata: client } });
    return client;
  }
}
