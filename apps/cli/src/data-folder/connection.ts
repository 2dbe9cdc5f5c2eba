import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writePrivateFile } from './private-file.ts';

/** What a running launcher tells its clients. The file exists only while the platform is ready. */
export interface Connection {
  url: string;
  /** The first admin token. */
  token: string;
  /** By child. One that is waiting to be restarted has no entry. */
  pids: Record<string, number>;
  /** With `--server`. */
  server?: { kind: string; port: number; version: string; directory: string };
  practice: { port: number; version: string; directory: string } | null;
  /** By service: where it serves `/healthz`, `/readyz` and `/metrics`. */
  health: Record<string, string>;
}

const pathIn = (dataDir: string): string => join(dataDir, 'connection.json');

export function resolveDataDir(flag?: string): string {
  return resolve(flag || process.env.LODEWRIGHT_DATA_DIR || '.lodewright');
}

/** Null when no launcher is ready there. One that was killed leaves its file, so the address may still be dead. */
export function readConnection(dataDir: string): Connection | null {
  try {
    return JSON.parse(readFileSync(pathIn(dataDir), 'utf8')) as Connection;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof SyntaxError || code === 'ENOENT' || code === 'ENOTDIR') return null;
    throw new Error(`${pathIn(dataDir)} cannot be read (${code}). Run this as the user who started Lodewright.`, {
      cause: error,
    });
  }
}

export function writeConnection(dataDir: string, connection: Connection): void {
  writePrivateFile(pathIn(dataDir), `${JSON.stringify(connection, null, 2)}\n`);
}

export function removeConnection(dataDir: string): void {
  rmSync(pathIn(dataDir), { force: true });
}
