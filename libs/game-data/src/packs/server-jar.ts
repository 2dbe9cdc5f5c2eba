import { compareVersions, findVersion } from '@lodewright/minecraft';
import { join } from 'node:path';
import { z } from 'zod';
import { type ByteBudget, PackError, readArchive } from './archive.ts';
import { entriesOf } from './pack-folder.ts';
import { parsePackJson } from './pack-json.ts';

/** Where vanilla, Paper, Spigot, Fabric and Forge keep the game, and how deep to look. Unpacked copies come first. */
const PLACES: [folder: string, depth: number][] = [
  ['versions', 2],
  ['bundler/versions', 1],
  ['.fabric/server', 1],
  ['libraries/net/minecraft/server', 2],
  ['cache', 1],
  ['', 1],
];
const MAX_CANDIDATES = 40;
const BUNDLED_JAR = /^META-INF\/versions\/.+\.jar$/;
const versionFile = z.object({ id: z.string() });

export interface ServerJar {
  /** From the server's folder. */
  name: string;
  version: string;
  source: string | Buffer;
}

/**
 * Finds the jar with the game's data by its content. Old ones linger after an update, so it takes the one of
 * `serverVersion`, else the newest before it.
 */
export async function findServerJar(
  directory: string,
  serverVersion: string | undefined,
  budget: ByteBudget,
  skip: (name: string, error: PackError) => void,
): Promise<ServerJar | undefined> {
  const names = (await Promise.all(PLACES.map(([folder, depth]) => jarsIn(directory, folder, depth)))).flat();
  const likelyFirst = names.toSorted(
    (a, b) => Number(b.includes(serverVersion ?? '')) - Number(a.includes(serverVersion ?? '')),
  );
  let best: ServerJar | undefined;
  for (const name of likelyFirst.slice(0, MAX_CANDIDATES)) {
    try {
      const found = await identifyJar(join(directory, name), budget);
      if (!found || (serverVersion && compareVersions(found.version, serverVersion) > 0)) continue;
      if (!best || compareVersions(found.version, best.version) > 0) best = { name, ...found };
      if (best.version === serverVersion) break;
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      skip(name, error);
    }
  }
  return best;
}

export async function identifyJar(
  source: string | Buffer,
  budget: ByteBudget,
): Promise<Omit<ServerJar, 'name'> | undefined> {
  const isOuter = typeof source === 'string';
  const { paths, files } = await readArchive(
    source,
    {
      list: (path) => path.startsWith('data/minecraft/tags/'),
      read: (path) => path === 'version.json' || (isOuter && BUNDLED_JAR.test(path)),
    },
    budget,
  );
  // Mojang's download is a launcher with the real jar inside.
  const bundled = [...files].find(([path]) => BUNDLED_JAR.test(path))?.[1];
  if (bundled) return identifyJar(bundled, budget);
  const version = findVersion(parsePackJson(files.get('version.json'), versionFile)?.id ?? '');
  return version && paths.some((path) => path.startsWith('data/')) ? { version, source } : undefined;
}

async function jarsIn(directory: string, folder: string, depth: number): Promise<string[]> {
  const found = (await entriesOf(join(directory, folder))).map(async (entry) => {
    const name = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 1 ? jarsIn(directory, name, depth - 1) : [];
    return /\.jar$/i.test(entry.name) ? [name] : [];
  });
  return (await Promise.all(found)).flat();
}
