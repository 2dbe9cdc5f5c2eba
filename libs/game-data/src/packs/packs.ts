import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ByteBudget, type PackContents, PackError, readArchive, type Selection } from './archive.ts';
import { enabledDatapacks } from './enabled-datapacks.ts';
import { findLoaderJar } from './loader-jar.ts';
import { entriesOf, readPackFolder } from './pack-folder.ts';
import { findServerJar } from './server-jar.ts';

const MAX_PACKS = 2000;
const MAX_JAR_NESTING = 2;
const NESTED_JAR = /^META-INF\/(?:jars|jarjar)\/[^/]+\.jar$/;

export interface Pack extends PackContents {
  kind: 'server' | 'mod' | 'datapack';
  /** The file's name. It is the admin's text, and not for a model's eyes. */
  name: string;
}

export interface ServerPacks {
  /** Each overrides those before it: the server's jar, the mod loader's, mods, datapacks. */
  packs: Pack[];
  jarVersion?: string;
  /** One for each pack that was skipped. */
  warnings: string[];
}

export interface ServerFiles {
  directory: string;
  levelName: string;
  version: string | undefined;
}

/** Reads the selected files of the server's jar, its mods and the datapacks that are on. A broken pack is skipped. */
export async function readPacks(
  { directory, levelName, version }: ServerFiles,
  selection: Selection,
): Promise<ServerPacks> {
  const budget = new ByteBudget();
  const packs: Pack[] = [];
  const warnings: string[] = [];
  const skip = (name: string, error: PackError): void => void warnings.push(`Skipped ${name}: ${error.message}.`);

  const add = async (kind: Pack['kind'], name: string, read: () => Promise<PackContents>): Promise<void> => {
    try {
      if (packs.length >= MAX_PACKS) throw new PackError(`there are over ${MAX_PACKS} packs`);
      const contents = await read();
      packs.push({ kind, name, ...contents });
    } catch (error) {
      if (!(error instanceof PackError)) throw error;
      skip(name, error);
    }
  };

  const addMod = (name: string, source: string | Buffer, nesting: number): Promise<void> =>
    add('mod', name, async () => {
      const isNested = (path: string): boolean => nesting < MAX_JAR_NESTING && NESTED_JAR.test(path);
      const read = (path: string): boolean => isNested(path) || selection.read(path);
      const { paths, files } = await readArchive(source, { ...selection, read }, budget);
      for (const [path, jar] of files) {
        if (!isNested(path)) continue;
        files.delete(path);
        await addMod(`${name}/${path}`, jar, nesting + 1);
      }
      return { paths: paths.filter((path) => !isNested(path)), files };
    });

  const jar = await findServerJar(directory, version, budget, skip);
  if (jar) await add('server', jar.name, () => readArchive(jar.source, selection, budget));
  const jarVersion = packs.length > 0 ? jar?.version : undefined;

  const mods = (await entriesOf(join(directory, 'mods'))).filter(({ name }) => /\.jar$/i.test(name));
  const loader = mods.length > 0 && (await findLoaderJar(directory, version ?? jarVersion));
  if (loader) await addMod(loader, join(directory, loader), 0);
  for (const { name } of mods) await addMod(name, join(directory, 'mods', name), 0);

  const world = resolve(directory, levelName);
  const present = (await entriesOf(join(world, 'datapacks'))).map(({ name }) => name);
  const enabled = await enabledDatapacks(world, present).catch((error: PackError) => {
    skip('level.dat', error);
    return present;
  });
  for (const name of enabled) {
    const path = join(world, 'datapacks', name);
    if (existsSync(join(path, 'pack.mcmeta')))
      await add('datapack', name, () => readPackFolder(path, selection, budget));
    else if (/\.zip$/i.test(name)) await add('datapack', name, () => readArchive(path, selection, budget));
  }
  return { packs, jarVersion, warnings };
}
