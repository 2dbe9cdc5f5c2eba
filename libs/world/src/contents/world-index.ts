import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { cornerOf, isUnchanged, SLOTS, startOf, timeOf } from '../regions/anvil.ts';
import { RegionFile, unpackIn } from '../regions/region-file.ts';
import { LINEAR_FORMAT } from '../regions/region-files.ts';
import { type ChunkContents, contentsOf, type RegionKind } from './chunk-contents.ts';

/** Counts of an item in a holder, or of a type in a chunk. This many take about 200 MB. */
export const MAX_INDEXED_COUNTS = 2_000_000;
/** The longest that it keeps the thread to itself. */
const TURN_MS = 10;
/** A file that was read sooner than this after it changed may have changed again under the same time. */
const SETTLED_MS = 2_000;

export interface IndexedChunk extends ChunkContents {
  dimension: string;
  kind: RegionKind;
  x: number;
  z: number;
  savedAt: number;
}

interface FoundFile {
  path: string;
  dimension: string;
  kind: RegionKind;
  corner: { x: number; z: number };
  mtimeMs: number;
  size: number;
}

interface IndexedFile {
  mtimeMs: number;
  size: number;
  readAt: number;
  header: Buffer;
  /** By slot. */
  chunks: Map<number, IndexedChunk>;
  damaged: Set<number>;
  counts: number;
}

const countsIn = ({ holders, types }: ChunkContents): number =>
  holders.reduce((sum, { items }) => sum + items.size + 2, types.size + 2);

/** The containers and entities of a saved world. It reads only the chunks that were saved since it last looked. */
export class WorldIndex {
  /** Of the files, in the refresh that is running or was last. */
  readonly progress = { done: 0, total: 0 };
  private readonly files = new Map<string, IndexedFile>();
  private problems = new Set<string>();
  private counts = 0;
  private turnEnd = 0;

  *chunks(): Generator<IndexedChunk> {
    for (const file of this.files.values()) yield* file.chunks.values();
  }

  /** What it could not read, in sentences. */
  get gaps(): string[] {
    const damaged = [...this.files.values()].reduce((sum, file) => sum + file.damaged.size, 0);
    return [...this.problems, ...(damaged > 0 ? [`${damaged} chunks are damaged or were being written.`] : [])];
  }

  /** `regions` has the folder of each dimension. The files that were saved last come first. One call at a time. */
  async refresh(regions: ReadonlyMap<string, string>): Promise<void> {
    this.problems = new Set();
    const found = await this.list(regions);
    const paths = new Set(found.map(({ path }) => path));
    for (const path of this.files.keys()) if (!paths.has(path)) this.replace(path, undefined);
    Object.assign(this.progress, { done: 0, total: found.length });
    for (const file of found.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      const known = this.files.get(file.path);
      const isSame = known?.mtimeMs === file.mtimeMs && known.size === file.size;
      if (!known && this.counts > MAX_INDEXED_COUNTS)
        this.problems.add('The world has more containers than fit in memory. Those saved longest ago are left out.');
      else if (!isSame || known.readAt < known.mtimeMs + SETTLED_MS)
        this.replace(file.path, await this.read(file, known).catch((error: unknown) => this.unreadable(error)));
      this.progress.done++;
    }
  }

  private replace(path: string, file: IndexedFile | undefined): void {
    this.counts += (file?.counts ?? 0) - (this.files.get(path)?.counts ?? 0);
    if (file) this.files.set(path, file);
    else this.files.delete(path);
  }

  private unreadable(error: unknown): undefined {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (code !== 'ENOENT') this.problems.add(`Some region files cannot be read (${code}).`);
  }

  private async list(regions: ReadonlyMap<string, string>): Promise<FoundFile[]> {
    const found: FoundFile[] = [];
    for (const [dimension, regionFolder] of regions)
      for (const kind of ['region', 'entities'] as const) {
        const folder = join(dirname(regionFolder), kind);
        const names = (await readdir(folder).catch((error: unknown) => this.unreadable(error))) ?? [];
        if (names.some((name) => name.endsWith('.linear'))) this.problems.add(LINEAR_FORMAT);
        const look = async (name: string): Promise<void> => {
          const [path, corner] = [join(folder, name), cornerOf(name)];
          const stats = corner && (await stat(path).catch((error: unknown) => this.unreadable(error)));
          if (stats) found.push({ path, dimension, kind, corner, mtimeMs: stats.mtimeMs, size: stats.size });
        };
        await Promise.all(names.map(look));
      }
    return found;
  }

  private read({ path, dimension, kind, corner }: FoundFile, known: IndexedFile | undefined): Promise<IndexedFile> {
    const readAt = Date.now();
    return RegionFile.use(path, async (file) => {
      const { header, stats } = file;
      const [chunks, damaged, stale] = [new Map<number, IndexedChunk>(), new Set<number>(), new Array<number>()];
      for (let slot = 0; slot < SLOTS; slot++) {
        if (startOf(header, slot) === 0) continue;
        const isSame = known && !known.damaged.has(slot) && isUnchanged(header, known.header, known.mtimeMs, slot);
        const chunk = known?.chunks.get(slot);
        if (!isSame) stale.push(slot);
        else if (chunk) chunks.set(slot, chunk);
      }

      await file.expect(stale.length);
      for (const slot of stale) {
        const [x, z] = [corner.x + (slot & 31), corner.z + (slot >> 5)];
        try {
          const record = await file.record(slot);
          const contents = record && (await contentsOf(await unpackIn(dirname(path), record, x, z), kind));
          if (contents) chunks.set(slot, { ...contents, dimension, kind, x, z, savedAt: timeOf(header, slot) * 1000 });
        } catch {
          damaged.add(slot);
        }
        if (performance.now() < this.turnEnd) continue;
        await nextTurn();
        this.turnEnd = performance.now() + TURN_MS;
      }
      const counts = [...chunks.values()].reduce((sum, chunk) => sum + countsIn(chunk), 0);
      return { mtimeMs: stats.mtimeMs, size: stats.size, readAt, header, chunks, damaged, counts };
    });
  }
}
