import { existsSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';

/** Postgres writes its log in files of this size. */
export const FULL_BELOW_MB = 16;

/** The folder need not exist yet. */
export function freeMegabytes(folder: string): number {
  if (!existsSync(folder) && dirname(folder) !== folder) return freeMegabytes(dirname(folder));
  const { bavail, bsize } = statfsSync(folder);
  return Math.floor((bavail * bsize) / 2 ** 20);
}
