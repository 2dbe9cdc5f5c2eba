import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { parseDocument } from 'yaml';

/** Where vanilla keeps a dimension until 1.21.11, and the suffix of the world that Bukkit splits it off into. */
const OLD_FOLDERS = new Map<string, [inner: string, suffix: string]>([
  ['minecraft:overworld', ['', '']],
  ['minecraft:the_nether', ['DIM-1', '_nether']],
  ['minecraft:the_end', ['DIM1', '_the_end']],
]);

/** The folder with a dimension's region files. Undefined if it has saved none. */
export async function regionFolderOf(
  directory: string,
  levelName: string,
  dimension: string,
): Promise<string | undefined> {
  const parts = dimension.split(/[:/]/);
  if (parts.some((part) => /^\.*$|\\/.test(part))) return undefined;
  const world = await worldFolderOf(directory, levelName);
  const old = OLD_FOLDERS.get(dimension);
  const places = [
    join(world, 'dimensions', ...parts),
    ...(old ? [join(world + old[1], old[0]), join(world, old[0])] : await bukkitPlaces(world, parts)),
  ];
  return lastWritten([...new Set(places)].map((place) => join(place, 'region')));
}

/** The main world's folder. */
export async function worldFolderOf(directory: string, levelName: string): Promise<string> {
  return resolve(directory, await worldContainerOf(directory), levelName);
}

async function worldContainerOf(directory: string): Promise<string> {
  const text = await readFile(join(directory, 'bukkit.yml'), 'utf8').catch(() => '');
  const container: unknown = parseDocument(text).getIn(['settings', 'world-container']);
  return typeof container === 'string' ? container : '';
}

/** Until 1.21.11 Bukkit gives a folder beside the main world to each datapack's dimension, and to each plugin's world. */
async function bukkitPlaces(world: string, parts: string[]): Promise<string[]> {
  const ofDatapack = join(`${world}_${parts[0]}_${parts.slice(1).join('/')}`, 'dimensions', ...parts);
  const mainWorlds = [...OLD_FOLDERS.values()].map(([, suffix]) => basename(world) + suffix);
  // A plugin's world has its folder's name as its id, in lower case and with no spaces.
  const ofPlugin = (await namesIn(dirname(world)))
    .filter((name) => `minecraft:${name.toLowerCase().replaceAll(' ', '_')}` === parts.join(':'))
    .filter((name) => !mainWorlds.includes(name))
    .flatMap((name) => [...OLD_FOLDERS.values()].map(([inner]) => join(dirname(world), name, inner)));
  return [ofDatapack, ...ofPlugin];
}

/** A world that has moved between kinds of server leaves a stale copy behind, which nothing writes any more. */
async function lastWritten(folders: string[]): Promise<string | undefined> {
  const listed = await Promise.all(folders.map(async (folder) => ({ folder, names: await namesIn(folder) })));
  const used = listed.filter(({ names }) => names.length > 0);
  if (used.length <= 1) return used[0]?.folder;
  let latest = { folder: used[0]?.folder, time: 0 };
  for (const { folder, names } of used) {
    for (const name of names) {
      const time = (await stat(join(folder, name)).catch(() => undefined))?.mtimeMs ?? 0;
      if (time > latest.time) latest = { folder, time };
    }
  }
  return latest.folder;
}

/** A folder that is closed to us counts as used, so that reading it tells the owner so. */
function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(({ code }: NodeJS.ErrnoException) => (code === 'EACCES' ? [''] : []));
}
