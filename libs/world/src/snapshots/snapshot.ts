import { join, posix } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import type { Blocks } from '../blocks/block-states.ts';
import type { WorldFiles } from '../contents/player-files.ts';
import {
  externalFileOf,
  HEADER_BYTES,
  recordIn,
  regionFileOf,
  slotOf,
  startOf,
  timeOf,
  unpack,
  writeRegion,
} from '../regions/anvil.ts';
import { parseChunk, type SavedChunk } from '../regions/region-files.ts';
import { WorldError } from '../regions/world-error.ts';
import { packsOf, RegionIndex, SHARED_PACKS, type SnapshotSummary, type StoredFile } from './manifest.ts';
import { Packs } from './packs.ts';

/** One snapshot, for reading. The methods throw a WorldError. */
export class Snapshot {
  private readonly byPath: Map<string, StoredFile>;
  private shared?: Promise<Packs>;
  private lastRegion?: { file: StoredFile; packs: Packs; index: RegionIndex };

  constructor(
    private readonly packsFolder: string,
    readonly summary: SnapshotSummary,
    readonly files: StoredFile[],
  ) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
  }

  file(path: string): StoredFile | undefined {
    return this.byPath.get(path);
  }

  /** The main world's. */
  get worldFiles(): WorldFiles {
    const root = this.summary.roots[0] ?? '';
    return {
      list: (folder) =>
        Promise.resolve(
          this.files.flatMap(({ path }) => (posix.dirname(path) === `${root}/${folder}` ? posix.basename(path) : [])),
        ),
      read: async (path) => {
        const file = this.file(`${root}/${path}`);
        return file && { bytes: await this.whole(file), savedAt: file.mtimeMs };
      },
    };
  }

  /** A region file comes with its chunks in order and no gaps. Any other is as it was, byte for byte. */
  async *content(file: StoredFile): AsyncGenerator<Buffer> {
    if (file.index) {
      const { packs, index } = await this.region(file, file.index);
      const { slots } = index;
      const records = await packs.get(slots.map((slot) => index.hashAt(slot)));
      yield writeRegion(
        records.map((record, at) => ({ record, slot: slots[at] ?? 0, time: timeOf(index.header, slots[at] ?? 0) })),
      );
    }
    for (const hash of file.parts ?? []) {
      const packs = await (this.shared ??= Packs.open(join(this.packsFolder, SHARED_PACKS)));
      yield inflateRawSync(Buffer.concat(await packs.get([hash])));
    }
  }

  /** Undefined if the chunk had not been saved whole by then. */
  async readChunk(dimension: string, x: number, z: number, blocks: Blocks): Promise<SavedChunk | undefined> {
    const folder = new Map(Object.entries(this.summary.regions)).get(dimension);
    const file = this.file(`${folder}/${regionFileOf(x, z)}`);
    if (!file || file.size < HEADER_BYTES) return undefined;
    try {
      const { record, header } = await this.record(file, slotOf(x, z));
      if (!record) return undefined;
      const external = this.file(`${folder}/${externalFileOf(record, x, z)}`);
      const nbt = unpack(record, external && (await this.whole(external)));
      return await parseChunk(nbt, timeOf(header, slotOf(x, z)) * 1000, blocks);
    } catch (error) {
      if (error instanceof WorldError) throw error;
      throw new WorldError(`The chunk ${x}, ${z} was damaged when that snapshot was taken. Use another snapshot.`);
    }
  }

  private async record(file: StoredFile, slot: number): Promise<{ record?: Buffer; header: Buffer }> {
    if (!file.index) {
      const bytes = await this.whole(file);
      return { record: recordIn(bytes, slot), header: bytes };
    }
    const { packs, index } = await this.region(file, file.index);
    const [record] = await packs.get(startOf(index.header, slot) === 0 ? [] : [index.hashAt(slot)]);
    return { record, header: index.header };
  }

  private async whole(file: StoredFile): Promise<Buffer> {
    const parts: Buffer[] = [];
    for await (const part of this.content(file)) parts.push(part);
    return Buffer.concat(parts);
  }

  private async region(file: StoredFile, hash: string): Promise<{ packs: Packs; index: RegionIndex }> {
    if (this.lastRegion?.file === file) return this.lastRegion;
    const packs = await Packs.open(join(this.packsFolder, packsOf(file)));
    const region = { file, packs, index: await RegionIndex.read(packs, hash) };
    return (this.lastRegion = region);
  }
}
