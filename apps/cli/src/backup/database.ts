import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { hasDatabase, preparePostgres, runningPostgresUrl } from '../backing/postgres.ts';
import { createDataFolder } from '../data-folder/create.ts';
import { recordChildren, waitForLeftovers } from '../data-folder/leftovers.ts';
import { DataFolderInUse, lockDataFolder } from '../data-folder/lock.ts';
import { defaultCacheDir } from '../programs/cache.ts';
import { freePort } from '../start/ports.ts';
import { Supervisor } from '../supervisor/supervisor.ts';

type Work<Result> = (client: pg.Client) => Promise<Result>;

async function connected<Result>(url: string, work: Work<Result>): Promise<Result> {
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

/** The caller holds the data folder's lock. */
async function onOwnPostgres<Result>(dataDir: string, work: Work<Result>): Promise<Result> {
  const { env } = process;
  const { signal } = new AbortController();
  const say = console.error;
  await waitForLeftovers(dataDir, say, signal);
  const supervisor: Supervisor = new Supervisor(join(dataDir, 'logs'), say, () =>
    recordChildren(dataDir, Object.values(supervisor.pids)),
  );
  try {
    const surroundings = { env, cacheDir: defaultCacheDir(env), usualFolders: true, say, signal };
    const { spec, url } = await preparePostgres(dataDir, await freePort(), surroundings);
    await supervisor.add(spec, 'backing').startAndWait(signal);
    return await connected(url, work);
  } finally {
    await supervisor.stop();
  }
}

/** Works on `DATABASE_URL`, else on a running launcher's Postgres, else on the folder's, started for the duration. */
export async function withDatabaseToRead<Result>(dataDir: string, work: Work<Result>): Promise<Result> {
  if (process.env.DATABASE_URL) return connected(process.env.DATABASE_URL, work);
  if (!hasDatabase(dataDir)) {
    throw new Error(
      `${dataDir} has no database. Give --data-dir the data folder, or set DATABASE_URL as Lodewright has it.`,
    );
  }
  const lock = await lockDataFolder(dataDir).catch((error: unknown) => {
    if (error instanceof DataFolderInUse) return null;
    throw error;
  });
  if (lock) return onOwnPostgres(dataDir, work).finally(() => lock.close());
  const url = runningPostgresUrl(dataDir);
  if (url) return connected(url, work);
  throw new Error(
    `Lodewright is running on ${dataDir}, but that folder's Postgres is not. Set DATABASE_URL as Lodewright has it, or try again once it is ready.`,
  );
}

/** Works on `DATABASE_URL`, else on the folder's Postgres, which is created if need be. No launcher can start meanwhile. */
export async function withDatabaseToReplace<Result>(dataDir: string, work: Work<Result>): Promise<Result> {
  const url = process.env.DATABASE_URL;
  if (url && !existsSync(dataDir)) return connected(url, work);
  if (!url) createDataFolder(dataDir);
  const lock = await lockDataFolder(dataDir);
  return (url ? connected(url, work) : onOwnPostgres(dataDir, work)).finally(() => lock.close());
}
