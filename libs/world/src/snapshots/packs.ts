import { createHash, randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WorldError } from '../regions/world-error.ts';

// A pack is a count, then each blob's hash and length, then the blobs. It is never changed once it has its name.
export const HASH_BYTES = 16;
const ROW_BYTES = HASH_BYTES + 4;
const MAX_PACK_BYTES = 16 * 1024 * 1024;

export const hashOf = (blob: Buffer): string =>
  createHash('sha256').update(blob).digest().toString('hex', 0, HASH_BYTES);

export class DamagedSnapshot extends WorldError {
  constructor() {
    super('A part of that snapshot is missing or damaged. "lodewright snapshot verify" shows which.');
  }
}

/** A file with its final name is whole and on the disk. */
export async function writeWhole(path: string, content: Buffer | string): Promise<void> {
  const draft = `${path}.draft`;
  // Players' files and the server's seed are in there.
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, content, { flush: true });
  await rename(draft, path);
}

export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? [] : Promise.reject(error),
  );
}

async function readRanges(path: string, ranges: { start: number; length: number }[]): Promise<Buffer[]> {
  const file = await open(path);
  try {
    const whole = ranges.length > 64 ? await file.readFile() : undefined;
    const parts: Buffer[] = [];
    for (const { start, length } of ranges)
      parts.push(
        whole?.subarray(start, start + length) ?? (await file.read(Buffer.alloc(length), 0, length, start)).buffer,
      );
    return parts;
  } finally {
    await file.close();
  }
}

interface Place {
  hash: string;
  pack: string;
  start: number;
  length: number;
}

/** Empty for a pack that is cut short, whose blobs so count as missing. */
async function tableOf(pack: string): Promise<Place[]> {
  const file = await open(pack);
  try {
    const { size } = await file.stat();
    const length = (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.readUInt32BE() * ROW_BYTES;
    if (4 + length > size) return [];
    const { buffer } = await file.read(Buffer.alloc(length), 0, length, 4);
    const places: Place[] = [];
    let start = 4 + length;
    for (let at = 0; at < length; at += ROW_BYTES) {
      const bytes = buffer.readUInt32BE(at + HASH_BYTES);
      if (start + bytes <= size)
        places.push({ hash: buffer.toString('hex', at, at + HASH_BYTES), pack, start, length: bytes });
      start += bytes;
    }
    return places;
  } finally {
    await file.close();
  }
}

/** Blobs by their hash, each stored once, in a folder of packs. */
export class Packs {
  private places = new Map<string, Place>();
  private tables = new Map<string, Place[]>();
  private readonly pending = new Map<string, Buffer>();
  private pendingBytes = 0;

  private constructor(
    private readonly folder: string,
    private readonly beforeWrite?: (bytes: number) => void,
  ) {}

  /** `beforeWrite` may throw, to refuse the room. */
  static async open(folder: string, beforeWrite?: (bytes: number) => void): Promise<Packs> {
    const packs = new Packs(folder, beforeWrite);
    await packs.load();
    return packs;
  }

  /** Undefined if it is not here. */
  lengthOf(hash: string): number | undefined {
    return (this.places.get(hash) ?? this.pending.get(hash))?.length;
  }

  /** It is on the disk after `flush`. */
  async put(blob: Buffer): Promise<string> {
    const hash = hashOf(blob);
    if (this.lengthOf(hash) !== undefined) return hash;
    this.pending.set(hash, blob);
    if ((this.pendingBytes += blob.length) > MAX_PACK_BYTES) await this.flush();
    return hash;
  }

  async flush(): Promise<void> {
    if (this.pending.size === 0) return;
    const pack = join(this.folder, `${randomUUID()}.pack`);
    const table = Buffer.alloc(4 + this.pending.size * ROW_BYTES);
    let [at, start] = [table.writeUInt32BE(this.pending.size), table.length];
    this.beforeWrite?.(table.length + this.pendingBytes);
    for (const [hash, { length }] of this.pending) {
      at = table.writeUInt32BE(length, at + table.write(hash, at, 'hex'));
      this.places.set(hash, { hash, pack, start, length });
      start += length;
    }
    await writeWhole(pack, Buffer.concat([table, ...this.pending.values()]));
    this.pending.clear();
    this.pendingBytes = 0;
  }

  /** Each is checked against its hash. Throws a DamagedSnapshot. */
  async get(hashes: readonly string[]): Promise<Buffer[]> {
    try {
      return await this.read(hashes);
    } catch {
      // Another process may have moved them to a new pack.
      await this.load();
      return this.read(hashes);
    }
  }

  /** Frees the rest. A pack is written anew once more than the share `slack` of it is unused. */
  async keepOnly(used: ReadonlySet<string>, slack: number): Promise<void> {
    const bytesOf = (places: Place[]): number => places.reduce((sum, { length }) => sum + length, 0);
    const emptied: string[] = [];
    const removeEmptied = async (): Promise<void> => {
      await this.flush();
      for (const pack of emptied.splice(0)) await rm(pack);
    };
    for (const [pack, table] of this.tables) {
      const kept = table.filter((place) => used.has(place.hash) && this.places.get(place.hash) === place);
      if (kept.length > 0 && bytesOf(kept) >= (1 - slack) * bytesOf(table)) continue;
      const blobs = await readRanges(pack, kept);
      kept.forEach(({ hash }, index) => this.pending.set(hash, blobs[index] ?? Buffer.alloc(0)));
      this.pendingBytes += bytesOf(kept);
      emptied.push(pack);
      if (this.pendingBytes === 0 || this.pendingBytes > MAX_PACK_BYTES) await removeEmptied();
    }
    await removeEmptied();
    for (const name of await namesIn(this.folder)) if (name.endsWith('.draft')) await rm(join(this.folder, name));
  }

  private async load(): Promise<void> {
    const [places, tables] = [new Map<string, Place>(), new Map<string, Place[]>()];
    for (const name of await namesIn(this.folder)) {
      if (!name.endsWith('.pack')) continue;
      const pack = join(this.folder, name);
      const table = await tableOf(pack).catch((error: NodeJS.ErrnoException) =>
        error.code === 'ENOENT' ? undefined : Promise.reject(error),
      );
      if (table) tables.set(pack, table);
      for (const place of table ?? []) places.set(place.hash, place);
    }
    [this.places, this.tables] = [places, tables];
  }

  private async read(hashes: readonly string[]): Promise<Buffer[]> {
    const byPack = new Map<string, Place[]>();
    for (const hash of new Set(hashes)) {
      const place = this.places.get(hash);
      if (!place) throw new DamagedSnapshot();
      if (!byPack.get(place.pack)?.push(place)) byPack.set(place.pack, [place]);
    }
    const blobs = new Map<string, Buffer>();
    for (const [pack, places] of byPack)
      for (const blob of await readRanges(pack, places)) blobs.set(hashOf(blob), blob);
    return hashes.map((hash) => {
      const blob = blobs.get(hash);
      if (!blob) throw new DamagedSnapshot();
      return blob;
    });
  }
}
