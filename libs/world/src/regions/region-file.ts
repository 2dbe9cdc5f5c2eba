import type { Stats } from 'node:fs';
import { type FileHandle, open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { externalFileOf, HEADER_BYTES, lengthIn, MAX_CHUNK_BYTES, recordIn, SECTOR, startOf, unpack } from './anvil.ts';

/** For more chunks than this, one read of the file is quicker than a read of each. */
const MANY_CHUNKS = 64;
const MAX_READ_AT_ONCE = 64 * 1024 * 1024;

/** A region file that is open for reading. Its methods throw a RangeError where it is damaged. */
export class RegionFile {
  private whole?: Buffer;

  private constructor(
    private readonly handle: FileHandle,
    readonly stats: Stats,
    /** All zeros for the empty files that the game leaves. */
    readonly header: Buffer,
  ) {}

  static async use<Result>(path: string, work: (file: RegionFile) => Promise<Result>): Promise<Result> {
    const handle = await open(path);
    try {
      const stats = await handle.stat();
      const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0);
      return await work(new RegionFile(handle, stats, buffer));
    } finally {
      await handle.close();
    }
  }

  /** Says how many chunks are about to be read. */
  async expect(chunks: number): Promise<void> {
    if (chunks > MANY_CHUNKS && this.stats.size <= MAX_READ_AT_ONCE) this.whole = await this.read(0, this.stats.size);
  }

  async record(slot: number): Promise<Buffer | undefined> {
    if (this.whole) return recordIn(this.whole, slot);
    const start = startOf(this.header, slot);
    if (start === 0) return undefined;
    const sectors = await this.read(start, this.header.readUInt8(4 * slot + 3) * SECTOR);
    const end = 4 + lengthIn(sectors, 0);
    const bytes = end <= sectors.length ? sectors : await this.read(start, end);
    if (start < HEADER_BYTES || bytes.length < end) throw new RangeError('The chunk lies outside the file');
    return bytes.subarray(4, end);
  }

  /** Whether it has been written since it was opened. */
  async hasChanged(): Promise<boolean> {
    const { mtimeMs, size } = await this.handle.stat();
    return mtimeMs !== this.stats.mtimeMs || size !== this.stats.size;
  }

  private async read(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.handle.read(Buffer.allocUnsafe(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  }
}

/** A record's NBT, which may be in a file of its own. */
export async function unpackIn(folder: string, record: Buffer, x: number, z: number): Promise<Buffer> {
  const name = externalFileOf(record, x, z);
  if (name && (await stat(join(folder, name))).size > MAX_CHUNK_BYTES) throw new RangeError();
  return unpack(record, name ? await readFile(join(folder, name)) : undefined);
}
