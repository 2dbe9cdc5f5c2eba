import { createHash } from 'node:crypto';
import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { child, numberOf, stringOf, type Tag } from '../nbt/tag.ts';
import { fromWire } from '../nbt/wire-nbt.ts';
import { dataVersionOf, RegionReader, type Slot } from './region-reader.ts';
import { OLDEST_DATA, releaseFor } from './releases.ts';

const MAX_LEVEL_BYTES = 64 * 1024 * 1024;
const OVERWORLD_FROM_26 = 'dimensions/minecraft/overworld/region';

/** Where each dimension lies in a world, and the suffix of the folder that Paper moves it to. */
export const DIMENSION_FOLDERS: Record<string, [inner: string, suffix: string]> = {
  'minecraft:overworld': ['', ''],
  'minecraft:the_nether': ['DIM-1', '_nether'],
  'minecraft:the_end': ['DIM1', '_the_end'],
};

export class UnusableWorld extends Error {
  override readonly name = 'UnusableWorld';
}

/** The `Data` of a world's level.dat, if it has one. */
export function readLevelDat(world: string): Tag | undefined {
  const path = join(world, 'level.dat');
  if (!existsSync(path)) return undefined;
  const bytes = readFileSync(path);
  try {
    return child(fromWire(nbt.parseUncompressed(gunzipSync(bytes, { maxOutputLength: MAX_LEVEL_BYTES }))), 'Data');
  } catch (cause) {
    throw new UnusableWorld(
      `${path} is damaged. Put level.dat_old in its place, or give a copy of the world without it.`,
      {
        cause,
      },
    );
  }
}

/** The newest data version in a world. Throws, with the fix, if the folder is no world that can be opened. */
export function examine(world: string): number {
  const wanted = "Give the world's folder, the one that holds region/.";
  if (!existsSync(world)) throw new UnusableWorld(`${world} does not exist. ${wanted}`);
  if (!statSync(world).isDirectory()) throw new UnusableWorld(`${world} is a file. ${wanted} Unpack an archive first.`);
  if (existsSync(join(world, 'db', 'CURRENT')) || existsSync(join(world, 'levelname.txt')))
    throw new UnusableWorld(
      `${world} is a Bedrock Edition world. Only Java Edition worlds can be opened: convert it first.`,
    );

  const level = readLevelDat(world);
  const reader = new RegionReader(
    join(world, existsSync(join(world, OVERWORLD_FROM_26)) ? OVERWORLD_FROM_26 : 'region'),
  );
  const regions = reader.regions();
  if (regions.length === 0 && !holds(reader.folder, /\.mcr$/)) throw new UnusableWorld(noWorld(world, wanted));
  const versions = regions.flatMap((slots) => newestVersion(reader, slots) ?? []);
  if (regions.length > 0 && versions.length === 0)
    throw new UnusableWorld(
      `No chunk in ${reader.folder} can be read. Its files are damaged: give a backup of the world.`,
    );

  const dataVersion = versions.reduce((a, b) => Math.max(a, b), numberOf(child(level, 'DataVersion')) ?? 0);
  const name = stringOf(child(child(level, 'Version'), 'Name'))?.replace(/[^\w .-]/g, '');
  const saved = `${world} was saved by ${name ? `Minecraft ${name}` : `a game of data version ${dataVersion}`}`;
  if (dataVersion < OLDEST_DATA)
    throw new UnusableWorld(
      `${saved}, which is older than 1.18. Open a copy in a newer game, with "Optimize World", first.`,
    );
  if (!releaseFor(dataVersion))
    throw new UnusableWorld(
      `${saved}, and the practice server ends at 1.21.11. Run a real server on a copy of it instead.`,
    );
  return dataVersion;
}

function holds(folder: string, pattern: RegExp): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => pattern.test(name));
}

function noWorld(world: string, wanted: string): string {
  const inside = readdirSync(world).map((name) => join(world, name));
  const near = [...(basename(world) === 'region' ? [dirname(world)] : []), ...inside].find((path) =>
    existsSync(join(path, 'region')),
  );
  return `${world} is no world: it has no region files with chunks. ${near ? `Did you mean ${near}?` : wanted}`;
}

/** That of the chunk that was saved last, as no game saves into a newer game's world. */
function newestVersion(reader: RegionReader, slots: Slot[]): number | undefined {
  for (const { x, z } of slots.toSorted((a, b) => b.savedAt - a.savedAt)) {
    try {
      return dataVersionOf(reader.read(x, z));
    } catch {
      // A damaged chunk is reported when it is loaded.
    }
  }
  return undefined;
}

/** The files that are used, as pairs of their own path and their path in the copy. */
function filesOf(world: string): [string, string][] {
  const files: [string, string][] = existsSync(join(world, 'level.dat'))
    ? [[join(world, 'level.dat'), 'level.dat']]
    : [];
  for (const [inner, suffix] of Object.values(DIMENSION_FOLDERS)) {
    const root = existsSync(join(world + suffix, inner, 'region')) ? world + suffix : world;
    for (const folder of [join(inner, 'region'), join(inner, 'entities')]) {
      const names = existsSync(join(root, folder)) ? readdirSync(join(root, folder)).sort() : [];
      for (const name of names) if (/\.mc[ac]$/.test(name)) files.push([join(root, folder, name), join(folder, name)]);
    }
  }
  return files;
}

/** Changes when the game saves the world again. */
export function fingerprintOf(world: string): string {
  const hash = createHash('sha256');
  for (const [path, name] of filesOf(world)) hash.update(`${name} ${statSync(path).mtimeMs}\n`);
  return hash.digest('hex');
}

function playerFilesOf(world: string): [string, string][] {
  return ['playerdata', 'stats'].flatMap((folder) =>
    (existsSync(join(world, folder)) ? readdirSync(join(world, folder)) : [])
      .filter((name) => /\.(dat|json)$/.test(name))
      .map((name): [string, string] => [join(world, folder, name), join(folder, name)]),
  );
}

export function copyWorld(world: string, copy: string): void {
  for (const [path, name] of [...filesOf(world), ...playerFilesOf(world)]) {
    mkdirSync(dirname(join(copy, name)), { recursive: true });
    copyFileSync(path, join(copy, name), constants.COPYFILE_FICLONE);
  }
}
