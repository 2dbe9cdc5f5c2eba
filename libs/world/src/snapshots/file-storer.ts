import { open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import { cornerOf, HEADER_BYTES, isUnchanged } from '../regions/anvil.ts';
import { RegionFile } from '../regions/region-file.ts';
import { packsOfRegion, RegionIndex, SHARED_PACKS, type StoredFile } from './manifest.ts';
import { Packs } from './packs.ts';
import type { ListedFile } from './world-listing.ts';

const PART_BYTES = 4 * 1024 * 1024;
/** A pause does not hold back every write: a player who leaves is saved, and anybody can run save-all. */
const ATTEMPTS = 5;

interface Attempt {
  stored: StoredFile;
  /** False if the file was written while it was read. */
  isSteady: boolean;
}

/** Puts files into the packs. Of region files, several may be stored at once, and of the others one at a time. */
export class FileStorer {
  /** How many files never held still for a whole reading. */
  unsteady = 0;
  private shared?: Packs;

  constructor(
    private readonly packsFolder: string,
    private readonly beforeWrite: (bytes: number) => void,
  ) {}

  /** Undefined if the file is damaged, or is no region file. It is then for `storeWhole`. */
  async storeRegion(file: ListedFile, before: StoredFile | undefined): Promise<StoredFile | undefined> {
    if (!cornerOf(basename(file.source)) || file.size < HEADER_BYTES) return undefined;
    const packs = await Packs.open(join(this.packsFolder, packsOfRegion(file.path)), this.beforeWrite);
    const known = before?.index ? await RegionIndex.read(packs, before.index).catch(() => undefined) : undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { stored, isSteady } = await RegionFile.use(file.source, async (region) => ({
        stored: await this.readRegion(file.path, region, packs, known, before?.mtimeMs ?? 0).catch((error: unknown) => {
          if (!(error instanceof RangeError)) throw error;
        }),
        isSteady: !(await region.hasChanged()),
      }));
      if (!isSteady) continue;
      if (stored) await packs.flush();
      return stored ?? undefined;
    }
    return undefined;
  }

  async storeWhole(file: ListedFile): Promise<StoredFile> {
    this.shared ??= await Packs.open(join(this.packsFolder, SHARED_PACKS), this.beforeWrite);
    for (let attempt = 1; ; attempt++) {
      const { stored, isSteady } = await this.readWhole(file, this.shared);
      if (isSteady) return stored;
      // Each further reading of a mod's large database would be stored too.
      if (attempt < ATTEMPTS && stored.size <= 16 * PART_BYTES) continue;
      this.unsteady++;
      return stored;
    }
  }

  async finish(): Promise<void> {
    await this.shared?.flush();
  }

  private async readRegion(
    path: string,
    region: RegionFile,
    packs: Packs,
    known: RegionIndex | undefined,
    knownMtimeMs: number,
  ): Promise<StoredFile> {
    const index = RegionIndex.of(region.header);
    let storedBytes = 0;
    const stale = index.slots.filter((slot) => {
      const hash = known && isUnchanged(index.header, known.header, knownMtimeMs, slot) ? known.hashAt(slot) : '';
      const length = packs.lengthOf(hash);
      index.set(slot, hash);
      storedBytes += length ?? 0;
      return length === undefined;
    });
    await region.expect(stale.length);
    for (const slot of stale) {
      const record = await region.record(slot);
      if (!record) throw new RangeError('The chunk has gone');
      index.set(slot, await packs.put(record));
      storedBytes += record.length;
    }
    const { size, mtimeMs } = region.stats;
    return { path, size, mtimeMs, storedBytes, index: await index.write(packs) };
  }

  private async readWhole({ source, path }: ListedFile, packs: Packs): Promise<Attempt> {
    const handle = await open(source);
    try {
      const { size, mtimeMs } = await handle.stat();
      const stored = { path, size, mtimeMs, storedBytes: 0, parts: new Array<string>() };
      for (let at = 0; at < size; at += PART_BYTES) {
        const length = Math.min(PART_BYTES, size - at);
        const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, at);
        const blob = await promisify(deflateRaw)(buffer.subarray(0, bytesRead), { level: 1 });
        stored.parts.push(await packs.put(blob));
        stored.storedBytes += blob.length;
      }
      const after = await handle.stat();
      return { stored, isSteady: after.mtimeMs === mtimeMs && after.size === size };
    } finally {
      await handle.close();
    }
  }
}
