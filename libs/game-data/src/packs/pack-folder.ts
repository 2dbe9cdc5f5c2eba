import type { Dirent } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type ByteBudget, LIMITS, type PackContents, PackError, type Selection } from './archive.ts';

const MAX_FOLDER_DEPTH = 16;

/** In name order. A folder that is missing or closed to us is empty. */
export async function entriesOf(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A datapack that is not zipped. Links inside it are not followed. Throws a PackError. */
export async function readPackFolder(root: string, selection: Selection, budget: ByteBudget): Promise<PackContents> {
  const contents: PackContents = { paths: [], files: new Map() };
  let seen = 0;

  const walk = async (prefix: string, depth: number): Promise<void> => {
    if (depth > MAX_FOLDER_DEPTH) throw new PackError(`its folders nest over ${MAX_FOLDER_DEPTH} deep`);
    for (const entry of await entriesOf(join(root, prefix))) {
      if (++seen > LIMITS.entriesPerPack) throw new PackError(`it has over ${LIMITS.entriesPerPack} entries`);
      const path = prefix + entry.name;
      if (entry.isDirectory() && !entry.name.startsWith('.')) await walk(`${path}/`, depth + 1);
      if (!entry.isFile()) continue;
      if (selection.read(path)) {
        budget.spend(path, (await stat(join(root, path))).size);
        contents.files.set(path, await readFile(join(root, path)));
      }
      if (contents.files.has(path) || selection.list?.(path)) contents.paths.push(path);
    }
  };

  await walk('', 0).catch((error: NodeJS.ErrnoException) => {
    throw error instanceof PackError ? error : new PackError(`it cannot be read (${error.code})`);
  });
  return contents;
}
