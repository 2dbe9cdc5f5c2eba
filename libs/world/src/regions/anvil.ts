import { unzipSync } from 'node:zlib';
import { decompressLz4 } from './lz4.ts';
import { WorldError } from './world-error.ts';

export const SECTOR = 4096;
export const HEADER_BYTES = 2 * SECTOR;
export const SLOTS = 1024;
export const MAX_CHUNK_BYTES = 64 * 1024 * 1024;
const [GZIP, ZLIB, UNCOMPRESSED, LZ4] = [1, 2, 3, 4];
const EXTERNAL = 128;
const MAX_SECTORS = 255;

// A region file begins with each slot's place, then each slot's time. A chunk's record is its compression's number
// and its packed bytes, and has its length before it.

export const slotOf = (x: number, z: number): number => (x & 31) + 32 * (z & 31);
export const regionFileOf = (x: number, z: number): string => `r.${x >> 5}.${z >> 5}.mca`;
export const startOf = (header: Buffer, slot: number): number => header.readUIntBE(4 * slot, 3) * SECTOR;
/** In seconds, by the server's clock. */
export const timeOf = (header: Buffer, slot: number): number => header.readUInt32BE(SECTOR + 4 * slot);

/** The position of a file's first chunk. Undefined for any other file. */
export function cornerOf(fileName: string): { x: number; z: number } | undefined {
  const [, x, z] = /^r\.(-?\d{1,6})\.(-?\d{1,6})\.mca$/.exec(fileName) ?? [];
  return x === undefined ? undefined : { x: Number(x) * 32, z: Number(z) * 32 };
}

/**
 * Whether a chunk is as it was when an older header was read. Times are whole seconds, so one that was saved as late
 * as that file last changed may have been saved again since.
 */
export function isUnchanged(now: Buffer, before: Buffer, beforeMtimeMs: number, slot: number): boolean {
  return (
    now.readUInt32BE(4 * slot) === before.readUInt32BE(4 * slot) &&
    timeOf(now, slot) === timeOf(before, slot) &&
    timeOf(now, slot) > 0 &&
    timeOf(now, slot) < Math.floor(beforeMtimeMs / 1000) - 1
  );
}

/** A record's length, from the four bytes before it. Throws a RangeError. */
export function lengthIn(bytes: Buffer, start: number): number {
  const length = bytes.readUInt32BE(start);
  if (length === 0 || length > MAX_CHUNK_BYTES) throw new RangeError('The chunk has no valid length');
  return length;
}

/** From a whole file. Undefined for an empty slot. Throws a RangeError. */
export function recordIn(file: Buffer, slot: number): Buffer | undefined {
  const start = startOf(file, slot);
  if (start === 0) return undefined;
  // The header counts up to 255 sectors. Spigot lets a chunk run past them, where vanilla gives it a file of its own.
  const end = start + 4 + lengthIn(file, start);
  if (start < HEADER_BYTES || end > file.length) throw new RangeError('The chunk lies outside the file');
  return file.subarray(start + 4, end);
}

/** The file beside the region's that has this record's bytes, if it is too large to have them itself. */
export function externalFileOf(record: Buffer, x: number, z: number): string | undefined {
  return record.readUInt8() >= EXTERNAL ? `c.${x}.${z}.mcc` : undefined;
}

/** A chunk's NBT. `external` is the content of its own file. */
export function unpack(record: Buffer, external?: Buffer): Buffer {
  const [kind, packed] = [record.readUInt8() % EXTERNAL, external ?? record.subarray(1)];
  if (kind === GZIP || kind === ZLIB) return unzipSync(packed, { maxOutputLength: MAX_CHUNK_BYTES });
  if (kind === LZ4) return decompressLz4(packed, MAX_CHUNK_BYTES);
  if (kind === UNCOMPRESSED) return packed;
  throw new WorldError(
    `A chunk is compressed in a way that cannot be read (type ${kind}). Set region-file-compression to deflate, lz4 or none in server.properties.`,
  );
}

/** A whole file, with the chunks one after another. */
export function writeRegion(chunks: { slot: number; time: number; record: Buffer }[]): Buffer {
  const sectorsOf = ({ record }: { record: Buffer }): number => Math.ceil((record.length + 4) / SECTOR);
  const file = Buffer.alloc(chunks.reduce((bytes, chunk) => bytes + sectorsOf(chunk) * SECTOR, HEADER_BYTES));
  let sector = 2;
  for (const chunk of chunks) {
    file.writeUInt32BE(sector * 256 + Math.min(sectorsOf(chunk), MAX_SECTORS), 4 * chunk.slot);
    file.writeUInt32BE(chunk.time, SECTOR + 4 * chunk.slot);
    file.writeUInt32BE(chunk.record.length, sector * SECTOR);
    chunk.record.copy(file, sector * SECTOR + 4);
    sector += sectorsOf(chunk);
  }
  return file;
}
