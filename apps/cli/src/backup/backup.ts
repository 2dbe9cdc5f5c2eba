import { createWriteStream, existsSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type pg from 'pg';
import { resolveDataDir } from '../data-folder/connection.ts';
import { withDatabaseToRead } from './database.ts';
import { readSnapshot } from './snapshot.ts';

export interface BackupFlags {
  dataDir?: string;
  force?: boolean;
}

const datedName = (): string => `lodewright-${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}Z.backup.gz`;

async function writeSnapshot(client: pg.ClientBase, path: string): Promise<number> {
  let rows = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const part of readSnapshot(client)) {
      if ('kind' in part && part.kind === 'end') rows = part.rows;
      yield `${JSON.stringify(part)}\n`;
    }
  }
  await pipeline(lines, createGzip(), createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true }));
  return rows;
}

/** Writes under another name first, so that a file with the final name is always a whole backup. */
export async function backup(file: string | undefined, flags: BackupFlags): Promise<void> {
  const path = resolve(file ?? datedName());
  const draft = `${path}.${process.pid}.partial`;
  const requireVacant = (): void => {
    if (!flags.force && existsSync(path))
      throw new Error(`${path} exists. Name another file, or add --force to replace it.`);
  };
  requireVacant();
  // The tether stops a Postgres that was started for this.
  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)
    process.once(signal, () => process.exit(code));
  process.once('exit', () => existsSync(draft) && rmSync(draft));
  try {
    const rows = await withDatabaseToRead(resolveDataDir(flags.dataDir), (client) => writeSnapshot(client, draft));
    requireVacant();
    renameSync(draft, path);
    console.log(`Backed up ${rows} rows to ${path}`);
  } catch (error) {
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (failed !== draft && code !== 'ENOSPC') throw error;
    throw new Error(
      `${path} cannot be written (${code}). Name a file in a folder that you can write to, with space free.`,
      { cause: error },
    );
  }
}
