import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { regionFolderOf, worldFolderOf } from './region-folder.ts';

export interface WorldLayout {
  /** The main world's folder, and then those that Bukkit keeps beside it. */
  roots: [string, ...string[]];
  /** The folder of each dimension's region files. */
  regions: Map<string, string>;
}

async function foldersIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.flatMap((entry) => (entry.isFile() ? [] : [entry.name])).sort();
}

/** Where all of a server's worlds are. */
export async function layoutOf(directory: string, levelName: string): Promise<WorldLayout> {
  const main = await worldFolderOf(directory, levelName);
  // On any other kind of server, a world beside the main one is somebody's old copy.
  const beside = existsSync(join(directory, 'bukkit.yml')) ? await foldersIn(dirname(main)) : [];
  const others = beside
    .map((name) => join(dirname(main), name))
    .filter((folder) => folder !== main && existsSync(join(folder, 'level.dat')));

  const dimensions = new Set(['minecraft:overworld', 'minecraft:the_nether', 'minecraft:the_end']);
  for (const other of others) dimensions.add(`minecraft:${basename(other).toLowerCase().replaceAll(' ', '_')}`);
  for (const root of [main, ...others])
    for (const namespace of await foldersIn(join(root, 'dimensions')))
      for (const name of await foldersIn(join(root, 'dimensions', namespace))) dimensions.add(`${namespace}:${name}`);

  const regions = new Map<string, string>();
  for (const dimension of dimensions) {
    const folder = await regionFolderOf(directory, levelName, dimension);
    if (folder && ![...regions.values()].includes(folder)) regions.set(dimension, folder);
  }
  return { roots: [main, ...others], regions };
}
