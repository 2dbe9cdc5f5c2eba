import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { cornerOf, HEADER_BYTES, SLOTS, startOf } from './anvil.ts';
import { RegionFile } from './region-file.ts';
import { LINEAR_FORMAT } from './region-files.ts';
import { WorldError } from './world-error.ts';

/** So that others' reads of the disk get their turn. */
const AT_ONCE = 32;

export interface ListedRegion {
  path: string;
  /** In regions. */
  x: number;
  z: number;
  savedAt: number;
  /** It differs whenever the file's content or permissions do. */
  stamp: string;
}

/** The files of a folder that have any chunk. Throws a WorldError. */
export async function listRegions(folder: string): Promise<ListedRegion[]> {
  const names = await readdir(folder).catch(({ code }: NodeJS.ErrnoException) => {
    throw new WorldError(`The region files cannot be listed (${code}). Let the user that runs Lodewright read them.`);
  });
  if (names.some((name) => name.endsWith('.linear'))) throw new WorldError(LINEAR_FORMAT);
  const look = async (name: string): Promise<ListedRegion[]> => {
    const [path, corner] = [join(folder, name), cornerOf(name)];
    const stats = corner && (await stat(path).catch(() => undefined));
    if (!stats || stats.size <= HEADER_BYTES) return [];
    const stamp = `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`;
    return [{ path, x: corner.x / 32, z: corner.z / 32, savedAt: stats.mtimeMs, stamp }];
  };
  const regions: ListedRegion[] = [];
  for (let start = 0; start < names.length; start += AT_ONCE)
    regions.push(...(await Promise.all(names.slice(start, start + AT_ONCE).map(look))).flat());
  return regions;
}

/** Which chunks a file has, by their place in the world. None if it cannot be read. */
export async function chunksIn({ path, x, z }: ListedRegion): Promise<{ x: number; z: number }[]> {
  const header = await RegionFile.use(path, (file) => Promise.resolve(file.header)).catch(() => undefined);
  return Array.from({ length: SLOTS }, (_, slot) => slot)
    .filter((slot) => header && startOf(header, slot) > 0)
    .map((slot) => ({ x: x * 32 + (slot & 31), z: z * 32 + (slot >> 5) }));
}
