import { basename, dirname, relative, sep } from 'node:path';
import { WorldError } from '../regions/world-error.ts';
import type { WorldLayout } from '../regions/world-layout.ts';
import { FileStorer } from './file-storer.ts';
import { FORMAT, packsOf, type SnapshotSummary, type StoredFile } from './manifest.ts';
import { namesIn } from './packs.ts';
import type { SnapshotStore } from './snapshot-store.ts';
import { type ListedFile, listWorlds, unlessGone } from './world-listing.ts';

/** Most of a small change's time is spent waiting for the disk. */
const REGIONS_AT_ONCE = 4;
/** A file that was read sooner than this after it changed may have changed again under the same time. */
const SETTLED_MS = 2_000;

export interface SnapshotOrder extends Pick<SnapshotSummary, 'id' | 'label' | 'isScheduled'> {
  layout: WorldLayout;
  /** The most that this snapshot may need, counting what it shares with others. */
  maxBytes: number;
  /** Throws if the disk has no room for so many more bytes. */
  requireRoom(bytes: number): void;
  signal?: AbortSignal;
  /** It is kept up to date, in files. */
  progress?: { done: number; total: number };
}

/** The newest snapshot's files, and which of them need not be looked at if their size and time are the same. */
async function lastOf(store: SnapshotStore): Promise<(path: string) => { file?: StoredFile; isSettled: boolean }> {
  const summary = (await store.list()).at(-1);
  const snapshot = summary && (await store.open(summary.id).catch(() => undefined));
  const packs = new Set(await namesIn(store.packsFolder));
  return (path) => {
    const file = snapshot?.file(path);
    const isSettled = !!file && packs.has(packsOf(file)) && file.mtimeMs + SETTLED_MS < Date.parse(summary?.at ?? '');
    return { file, isSettled };
  };
}

/** Stores what has changed since the last snapshot. `unsteady` counts the files that were being written throughout. */
export async function takeSnapshot(
  store: SnapshotStore,
  { id, label, isScheduled, layout, maxBytes, signal, progress = { done: 0, total: 0 }, ...order }: SnapshotOrder,
): Promise<{ summary: SnapshotSummary; unsteady: number }> {
  const at = new Date().toISOString();
  const [listed, last] = await Promise.all([listWorlds(layout.roots), lastOf(store)]);
  if (listed.length === 0)
    throw new WorldError("The world's folder is missing or empty. Check level-name and directory.");
  progress.total = listed.length;

  let [addedBytes, storedBytes] = [0, 0];
  const storer = new FileStorer(store.packsFolder, (bytes) => {
    order.requireRoom(bytes);
    addedBytes += bytes;
  });
  const files: StoredFile[] = [];
  const keep = (file: StoredFile | undefined): void => {
    signal?.throwIfAborted();
    progress.done++;
    if (file) files.push(file);
    if ((storedBytes += file?.storedBytes ?? 0) > maxBytes)
      throw new WorldError('The world is too large for the disk budget. Raise snapshots.max-gigabytes.');
  };

  const summary = await store.add(async () => {
    const [waiting, plain] = [listed.toReversed(), new Array<ListedFile>()];
    const work = async (): Promise<void> => {
      for (let file = waiting.pop(); file; file = waiting.pop()) {
        const { file: before, isSettled } = last(file.path);
        const isSame = isSettled && before?.size === file.size && before.mtimeMs === file.mtimeMs;
        const stored = isSame ? before : await storer.storeRegion(file, before).catch(unlessGone);
        if (stored) keep(stored);
        else plain.push(file);
      }
    };
    // All must have ended before a failure is tidied up.
    const workers = Array.from({ length: REGIONS_AT_ONCE }, () => work().finally(() => (waiting.length = 0)));
    for (const end of await Promise.allSettled(workers)) if (end.status === 'rejected') throw end.reason;
    for (const file of plain) keep(await storer.storeWhole(file).catch(unlessGone));
    await storer.finish();

    const pathOf = (folder: string): string => relative(dirname(layout.roots[0]), folder).replaceAll(sep, '/');
    return {
      files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
      summary: {
        ...{ format: FORMAT, id, at, label, isScheduled, addedBytes, files: files.length },
        roots: layout.roots.map((root) => basename(root)),
        regions: Object.fromEntries([...layout.regions].map(([dimension, folder]) => [dimension, pathOf(folder)])),
        worldBytes: files.reduce((sum, { size }) => sum + size, 0),
      },
    };
  });
  return { summary, unsteady: storer.unsteady };
}
