import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { WorldError } from '../regions/world-error.ts';

export const MAX_WORLD_FILES = 500_000;

export interface ListedFile {
  source: string;
  /** With `/`, from its world's name on. */
  path: string;
  size: number;
  mtimeMs: number;
}

/** A running server replaces files all the time. */
export function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ELOOP') throw error;
}

/** Every file of some worlds. Links are followed, since owners put large dimensions on other disks. */
export async function listWorlds(roots: readonly string[]): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  const seen = new Set<string>();
  const walk = async (folder: string, prefix: string): Promise<void> => {
    const real = await realpath(folder).catch(unlessGone);
    if (real === undefined || seen.has(real)) return;
    seen.add(real);
    // The server holds a lock on that one, and makes it anew.
    const names = ((await readdir(folder).catch(unlessGone)) ?? []).filter((name) => name !== 'session.lock').sort();
    if (files.length + names.length > MAX_WORLD_FILES)
      throw new WorldError(
        'The world has over 500,000 files, the most. Move what is not part of it out of its folder.',
      );
    const all = await Promise.all(names.map((name) => stat(join(folder, name)).catch(unlessGone)));
    for (const [index, name] of names.entries()) {
      const [source, path, stats] = [join(folder, name), `${prefix}/${name}`, all[index]];
      if (stats?.isDirectory()) await walk(source, path);
      else if (stats?.isFile()) files.push({ source, path, size: stats.size, mtimeMs: stats.mtimeMs });
    }
  };
  for (const root of roots) await walk(root, basename(root));
  return files;
}
