import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from './replace-file.ts';

const MAX_ENTRIES = 1000;

/** A date as the game's JSON files have it, some days from now. */
export function fileDate(days: number): string {
  return `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 19).replace('T', ' ')} +0000`;
}

/** Puts a player first in `usercache.json`. As in the game, a file that cannot be read counts as empty. */
export function cacheUser(directory: string, name: string, uuid: string): void {
  const path = join(directory, 'usercache.json');
  let others: { uuid: string }[];
  try {
    others = (JSON.parse(readFileSync(path, 'utf8')) as { uuid: string }[]).filter((entry) => entry.uuid !== uuid);
  } catch {
    others = [];
  }
  replaceFile(path, JSON.stringify([{ name, uuid, expiresOn: fileDate(30) }, ...others].slice(0, MAX_ENTRIES)));
}
