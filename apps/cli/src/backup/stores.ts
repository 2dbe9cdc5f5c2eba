import { natsAddress } from '@lodewright/service/nats-address';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import type { Backing } from '../backing/backing.ts';
import { hasOwnNats, OwnNats, ownNatsAccess } from '../backing/nats.ts';
import { hasDatabase, preparePostgres, runningPostgresUrl } from '../backing/postgres.ts';
import { createDataFolder } from '../data-folder/create.ts';
import { recordChildren, waitForOrphans } from '../data-folder/orphans.ts';
import { DataFolderInUse, lockDataFolder } from '../data-folder/lock.ts';
import { defaultCacheDir } from '../programs/cache.ts';
import { freePort } from '../ports.ts';
import { Supervisor } from '../supervisor/supervisor.ts';

export interface Stores {
  client: pg.Client;
  /** Null where there is none to be found. */
  nats: NatsConnection | null;
}

type Work<Result> = (stores: Stores) => Promise<Result>;

async function connected<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client({
    connectionString: url,
    application_name: 'lodewright-cli',
    connectionTimeoutMillis: 10_000,
  });
  // A lost connection also fails the query under way, which is where it is reported.
  client.on('error', () => undefined);
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot connect to Postgres (${error.message || error.code}). Check that it is running, and DATABASE_URL if you set it.`,
    );
  });
  // Leaving rolls back whatever was not committed.
  return work(client).finally(() => client.end());
}

async function connectedToNats<Result>(
  env: NodeJS.ProcessEnv,
  work: (nats: NatsConnection) => Promise<Result>,
): Promise<Result> {
  const options = { ...natsAddress(env), name: 'lodewright-cli', reconnect: false, timeout: 10_000 };
  const nats = await connect(options).catch((error: Error) => {
    throw new Error(
      `Cannot connect to NATS, which holds the undo journal (${error.message}). Check NATS_URL if you set it. If Lodewright has been upgraded while it ran, stop it first.`,
    );
  });
  return work(nats).finally(() => nats.close());
}

/** `natsEnv` holds NATS's address. With none there, the work gets no NATS. */
function connectedToBoth<Result>(url: string, natsEnv: NodeJS.ProcessEnv, work: Work<Result>): Promise<Result> {
  return connected(url, (client) =>
    natsEnv.NATS_URL ? connectedToNats(natsEnv, (nats) => work({ client, nats })) : work({ client, nats: null }),
  );
}

/** Starts whichever of the folder's servers the environment names no other for. The caller holds the folder's lock. */
async function onOwnServers<Result>(dataDir: string, wantsNats: boolean, work: Work<Result>): Promise<Result> {
  const { env } = process;
  const { signal } = new AbortController();
  const say = console.error;
  await waitForOrphans(dataDir, say, signal);
  const supervisor: Supervisor = new Supervisor(join(dataDir, 'logs'), say, () =>
    recordChildren(dataDir, Object.values(supervisor.pids)),
  );
  const start = async ({ spec, url }: Backing): Promise<string> => {
    await supervisor.add(spec, 'backing').startAndWait(signal);
    return url;
  };
  try {
    const context = { env, cacheDir: defaultCacheDir(env), usualFolders: true, say, signal };
    const url = env.DATABASE_URL || (await start(await preparePostgres(dataDir, await freePort(), context)));
    if (!wantsNats || env.NATS_URL) return await connectedToBoth(url, wantsNats ? env : {}, work);
    await start(await new OwnNats(dataDir, []).prepare(await freePort(), context));
    return await connectedToBoth(url, ownNatsAccess(dataDir), work);
  } finally {
    await supervisor.stop();
  }
}

/**
 * Works on `DATABASE_URL` and `NATS_URL`, else on a running launcher's servers, else on the folder's, started for the
 * duration.
 */
export async function withStoresToRead<Result>(dataDir: string, work: Work<Result>): Promise<Result> {
  const { env } = process;
  const usesOwnNats = !env.NATS_URL && hasOwnNats(dataDir);
  if (env.DATABASE_URL && !usesOwnNats) return connectedToBoth(env.DATABASE_URL, env, work);
  if (!env.DATABASE_URL && !hasDatabase(dataDir)) {
    throw new Error(
      `${dataDir} has no database. Give --data-dir the data folder, or set DATABASE_URL as Lodewright has it.`,
    );
  }
  const lock = await lockDataFolder(dataDir).catch((error: unknown) => {
    if (error instanceof DataFolderInUse) return null;
    throw error;
  });
  if (lock) return onOwnServers(dataDir, usesOwnNats || !!env.NATS_URL, work).finally(() => lock.close());
  const url = env.DATABASE_URL || runningPostgresUrl(dataDir);
  if (url) return connectedToBoth(url, usesOwnNats ? ownNatsAccess(dataDir) : env, work);
  throw new Error(
    `Lodewright is running on ${dataDir}, but that folder's Postgres is not. Set DATABASE_URL as Lodewright has it, or try again once it is ready.`,
  );
}

/** The same, with the folder's servers created if need be. No launcher can start meanwhile. */
export async function withStoresToReplace<Result>(
  dataDir: string,
  wantsNats: boolean,
  work: Work<Result>,
): Promise<Result> {
  const url = process.env.DATABASE_URL;
  if (url && !existsSync(dataDir)) return connectedToBoth(url, wantsNats ? process.env : {}, work);
  if (!url) createDataFolder(dataDir);
  const lock = await lockDataFolder(dataDir);
  return onOwnServers(dataDir, wantsNats, work).finally(() => lock.close());
}
