import { freeMegabytes } from '@lodewright/config';

/** A new database takes 60 MB, and Postgres needs room for its log of writes beyond that. */
const LEAST_FREE_MB = 200;

/** What to tell the user, if the folder's disk is too full to work on. */
export function lackOfSpace(folder: string): string | undefined {
  const freeMb = freeMegabytes(folder);
  if (freeMb >= LEAST_FREE_MB) return undefined;
  return `The disk of ${folder} is nearly full: ${freeMb} MB are free, and Lodewright needs ${LEAST_FREE_MB}. Free some space.`;
}
