import { decodeText } from '@lodewright/config';
import { parseProperties } from '@lodewright/minecraft';
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ByteBudget, PackError, readArchive } from '../packs/archive.ts';
import { readPackFolder } from '../packs/pack-folder.ts';
import { readPacks, type ServerPacks } from '../packs/packs.ts';
import { identifyJar } from '../packs/server-jar.ts';
import { BOOK_FILES, buildBook, type Built } from './build-book.ts';

export interface BookRequest {
  /** A datapack, a jar or a server's folder. Without it, the book is minecraft-data's. */
  path?: string;
  version?: string;
  /** Lays a datapack or a mod over the game's recipes. Otherwise its own are all that there are. */
  overVanilla?: boolean;
}

/** Throws a PackError whose message can follow the path and a colon. */
export async function readBook({ path, version, overVanilla }: BookRequest): Promise<Built> {
  if (path === undefined) return buildBook({ packs: [], warnings: [] }, version);
  const stats = await stat(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new PackError(code === 'ENOENT' ? 'it does not exist' : `it cannot be read (${code})`);
  });
  const has = (name: string): boolean => existsSync(join(path, name));
  if (stats.isDirectory() && (has('server.properties') || !(has('pack.mcmeta') || has('data')))) {
    const found = await readPacks({ directory: path, levelName: await levelNameIn(path), version }, BOOK_FILES);
    if (found.packs.length + found.warnings.length > 0 || has('server.properties')) return buildBook(found, version);
    throw new PackError('it holds no pack.mcmeta, server.properties, server jar, mod or datapack');
  }
  const found = await readOnePack(path, stats.isDirectory());
  if (found.packs.some(({ files }) => files.size > 0)) return buildBook(found, version, { alone: !overVanilla });
  throw new PackError('it holds no recipes, tags or loot tables under data/');
}

async function readOnePack(path: string, isFolder: boolean): Promise<ServerPacks> {
  const budget = new ByteBudget();
  const jar = isFolder ? undefined : await identifyJar(path, budget);
  const contents = await (isFolder
    ? readPackFolder(path, BOOK_FILES, budget)
    : readArchive(jar?.source ?? path, BOOK_FILES, budget));
  return {
    packs: [{ kind: jar ? 'server' : 'datapack', name: basename(path), ...contents }],
    jarVersion: jar?.version,
    warnings: [],
  };
}

async function levelNameIn(directory: string): Promise<string> {
  const file = await readFile(join(directory, 'server.properties')).catch(() => undefined);
  return (file && parseProperties(decodeText(file)).get('level-name')) || 'world';
}
