import { createWriteStream, existsSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { resolveDataDir } from '../data-folder/connection.ts';
import { readBuckets } from './buckets.ts';
import { readSnapshot } from './snapshot.ts';
import { type Stores, withStoresToRead } from './stores.ts';

export interface BackupFlags {
  dataDir?: string;
  force?: boolean;
}

const datedName = (): string => `lodewright-${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}Z.backup.gz`;

async function writeSnapshot({ client, nats }: Stores, path: string): Promise<{ rows: number; hasJournal: boolean }> {
  let rows = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const part of readSnapshot(client)) {
      if ('kind' in part && part.kind === 'end') {
        rows = part.rows;
        // After the rows, so that every item memory among them finds its item.
        if (nats) for await (const entry of readBuckets(nats)) yield `${JSON.stringify(entry)}\n`;
      }
      yield `${JSON.stringify(part)}\n`;
    }
  }
  await pipeline(lines, createGzip(), createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true }));
  return { rows, hasJournal: nats !== null };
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
  // The watchdog stops a Postgres that was started for this.
  for (const [signal, code] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)
    process.once(signal, () => process.exit(code));
  process.once('exit', () => existsSync(draft) && rmSync(draft));
  try {
    const { rows, hasJournal } = await withStoresToRead(resolveDataDir(flags.dataDir), (stores) =>
      writeSnapshot(stores, draft),
    );
    requireVacant();
    renameSync(draft, path);
    console.log(`Backed up ${rows} rows to ${path}`);
    if (hasJournal) console.log('It holds the undo journal and the copies of remembered items too.');
    else console.error('It lacks the undo journal and the copies of remembered items. Set NATS_URL to include them.');
  } catch (error) {
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (failed !== draft && code !== 'ENOSPC') throw error;
    throw new Error(
      `${path} cannot be written (${code}). Name a file in a folder that you can write to, with space free.`,
      { cause: error },
    );
  }
}
