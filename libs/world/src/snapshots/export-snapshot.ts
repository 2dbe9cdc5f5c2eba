import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, rmdir, utimes } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { WorldError } from '../regions/world-error.ts';
import { DamagedSnapshot, namesIn } from './packs.ts';
import type { Snapshot } from './snapshot.ts';
import { unlessGone } from './world-listing.ts';

/** Reads all of it against its hashes. Returns the paths of the files that are not whole. */
export async function verifySnapshot(snapshot: Snapshot): Promise<string[]> {
  const damaged: string[] = [];
  for (const file of snapshot.files) {
    try {
      let bytes = 0;
      for await (const part of snapshot.content(file)) bytes += part.length;
      if (bytes === 0 && file.size > 0) damaged.push(file.path);
    } catch {
      damaged.push(file.path);
    }
  }
  return damaged;
}

/**
 * Writes the main world as `folder`, and any others beside it: `world_nether` as `FOLDER_nether`, as Bukkit expects.
 * None may exist with anything in it. Returns the folders.
 */
export async function exportSnapshot(snapshot: Snapshot, folder: string): Promise<string[]> {
  const [main = '', ...others] = snapshot.summary.roots;
  const isPlainName = (name: string): boolean => !/^\.{0,2}$|\//.test(name) && !name.includes(sep);
  const targets = new Map([[main, folder]]);
  for (const name of others.filter(isPlainName))
    targets.set(name, name.startsWith(`${main}_`) ? folder + name.slice(main.length) : join(dirname(folder), name));
  for (const target of targets.values())
    if ((await namesIn(target).catch(() => [''])).length > 0)
      throw new WorldError(`${target} exists. Name a new folder, or move that one away first.`);

  const draftOf = (target: string): string => `${target}.${process.pid}.partial`;
  try {
    for (const target of targets.values()) await mkdir(draftOf(target), { recursive: true });
    for (const file of snapshot.files) {
      const [root = '', ...steps] = file.path.split('/');
      const target = targets.get(root);
      if (target === undefined || !steps.every(isPlainName)) throw new DamagedSnapshot();
      const path = join(draftOf(target), ...steps);
      await mkdir(dirname(path), { recursive: true });
      await pipeline(snapshot.content(file), createWriteStream(path));
      await utimes(path, new Date(), new Date(file.mtimeMs));
    }
    for (const target of targets.values()) {
      await rmdir(target).catch(unlessGone);
      await rename(draftOf(target), target);
    }
  } finally {
    for (const target of targets.values()) await rm(draftOf(target), { recursive: true, force: true });
  }
  return [...targets.values()];
}
