import { isUuid } from '@lodewright/minecraft';
import { existsSync } from 'node:fs';
import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { WorldError } from '../regions/world-error.ts';
import { FORMAT, packsOf, RegionIndex, type SnapshotSummary, type StoredFile } from './manifest.ts';
import { DamagedSnapshot, namesIn, Packs, writeWhole } from './packs.ts';
import { Snapshot } from './snapshot.ts';
import { expiredAmong, firstToGo } from './thinning.ts';

/** While there is room, a pack is left alone until this share of it is unused. */
const SLACK = 0.25;

/** The snapshots of one server, in a folder. Any process may read it, and one at a time may change it. */
export class SnapshotStore {
  readonly packsFolder: string;
  /** It exists while the packs may hold blobs that no snapshot needs. */
  private readonly untidyMark: string;

  constructor(readonly folder: string) {
    this.packsFolder = join(folder, 'packs');
    this.untidyMark = join(folder, 'untidy');
  }

  /** Those that exist, whether or not they can be read. */
  async ids(): Promise<string[]> {
    return (await namesIn(this.folder)).flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []).filter(isUuid);
  }

  /** Oldest first, without any whose summary is damaged. */
  async list(): Promise<SnapshotSummary[]> {
    const all = await Promise.all((await this.ids()).map((id) => this.summaryOf(id).catch(() => [])));
    return all.flat().sort((a, b) => a.at.localeCompare(b.at));
  }

  async open(id: string): Promise<Snapshot> {
    const summary = await this.summaryOf(id);
    if (summary.format > FORMAT) throw new WorldError('That snapshot is from a newer Lodewright. Update this one.');
    try {
      const files = gunzipSync(await readFile(join(this.folder, `${id}.files.gz`))).toString();
      return new Snapshot(this.packsFolder, summary, JSON.parse(files) as StoredFile[]);
    } catch {
      throw new DamagedSnapshot();
    }
  }

  async usedBytes(): Promise<number> {
    const folders = (await namesIn(this.packsFolder)).map((name) => join(this.packsFolder, name));
    let bytes = 0;
    const add = async (folder: string): Promise<void> => {
      for (const name of await namesIn(folder).catch(() => [])) {
        const stats = await stat(join(folder, name)).catch(() => undefined);
        if (stats?.isFile()) bytes += stats.size;
      }
    };
    await Promise.all([this.folder, ...folders].map(add));
    return bytes;
  }

  /** Adds the snapshot whose blobs `store` writes. If that fails or is cut off, `tidy` takes them away. */
  async add(store: () => Promise<{ summary: SnapshotSummary; files: StoredFile[] }>): Promise<SnapshotSummary> {
    const wasUntidy = existsSync(this.untidyMark);
    await writeWhole(this.untidyMark, '');
    const { summary, files } = await store();
    await writeWhole(join(this.folder, `${summary.id}.files.gz`), gzipSync(JSON.stringify(files)));
    await writeWhole(join(this.folder, `${summary.id}.json`), JSON.stringify(summary, undefined, 2));
    if (!wasUntidy) await rm(this.untidyMark);
    return summary;
  }

  /** Frees what an unfinished change left behind. */
  async tidy(): Promise<void> {
    if (existsSync(this.untidyMark)) await this.collect(SLACK);
  }

  /** Removes the snapshots that are too old, and then more until the rest fit. Returns how many went for lack of room. */
  async prune({ keepDays, maxBytes }: { keepDays: number; maxBytes: number }, now = Date.now()): Promise<number> {
    await this.tidy();
    await this.remove(expiredAmong(await this.list(), now, keepDays), SLACK);
    if ((await this.usedBytes()) <= maxBytes) return 0;
    await this.collect(0);
    for (let evicted = 0; ; evicted++) {
      const next = (await this.usedBytes()) > maxBytes && firstToGo(await this.list());
      if (!next) return evicted;
      await this.remove([next], 0);
    }
  }

  private async summaryOf(id: string): Promise<SnapshotSummary> {
    try {
      const summary = JSON.parse((await readFile(join(this.folder, `${id}.json`), 'utf8')).trim()) as SnapshotSummary;
      if (summary.id === id && Date.parse(summary.at) > 0) return summary;
    } catch {
      // Missing and unreadable are told alike.
    }
    throw new DamagedSnapshot();
  }

  private async remove(snapshots: SnapshotSummary[], slack: number): Promise<void> {
    if (snapshots.length === 0) return;
    await writeWhole(this.untidyMark, '');
    const removed: StoredFile[][] = [];
    for (const { id } of snapshots) {
      removed.push((await this.open(id).catch(() => undefined))?.files ?? []);
      await rm(join(this.folder, `${id}.json`));
    }
    await this.collect(slack, removed.flat());
  }

  /** Frees the blobs that no snapshot needs: of the files that were `removed`, or else of all. */
  private async collect(slack: number, removed?: StoredFile[]): Promise<void> {
    const ids = await this.ids();
    const needed = new Map<string, { indexes: Set<string>; parts: Set<string> }>();
    for (const id of ids) {
      const snapshot = await this.open(id).catch(() => {
        throw new WorldError(`The snapshot ${id} cannot be read, so no room can be freed. Delete ${id}.json.`);
      });
      for (const file of snapshot.files) {
        const roots = needed.get(packsOf(file)) ?? { indexes: new Set(), parts: new Set() };
        needed.set(packsOf(file), roots);
        if (file.index) roots.indexes.add(file.index);
        for (const part of file.parts ?? []) roots.parts.add(part);
      }
    }
    const isNeeded = (file: StoredFile): boolean => {
      const { indexes, parts } = needed.get(packsOf(file)) ?? {};
      return file.index ? indexes?.has(file.index) === true : (file.parts ?? []).every((part) => parts?.has(part));
    };

    const touched = removed?.filter((file) => !isNeeded(file)).map(packsOf) ?? (await namesIn(this.packsFolder));
    for (const name of new Set(touched)) {
      const [folder, roots] = [join(this.packsFolder, name), needed.get(name)];
      if (roots) await sweep(await Packs.open(folder), roots, slack);
      else await rm(folder, { recursive: true, force: true });
    }
    for (const name of await namesIn(this.folder)) {
      const isOrphan = name.endsWith('.files.gz') && !ids.includes(name.slice(0, -'.files.gz'.length));
      if (isOrphan || name.endsWith('.draft')) await rm(join(this.folder, name));
    }
    await rm(this.untidyMark, { force: true });
  }
}

async function sweep(packs: Packs, roots: { indexes: Set<string>; parts: Set<string> }, slack: number): Promise<void> {
  const used = new Set([...roots.indexes, ...roots.parts]);
  for (const hash of roots.indexes) {
    const index = await RegionIndex.read(packs, hash).catch(() => undefined);
    // What a damaged index needs is not known, so all stays.
    if (!index) return;
    for (const slot of index.slots) used.add(index.hashAt(slot));
  }
  await packs.keepOnly(used, slack);
}
