import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import type { WireTag } from '../nbt/wire-nbt.ts';
import { unpackLz4 } from './lz4.ts';

const SECTOR = 4096;
const EXTERNAL = 128;
const MAX_CHUNK_BYTES = 64 * 1024 * 1024;

/** A region file's entry for one chunk. */
export interface Slot {
  x: number;
  z: number;
  savedAt: number;
}

/** One folder of Anvil files, which is only ever read. */
export class RegionReader {
  constructor(readonly folder: string) {}

  /** The chunks of each file. The game also leaves files that are empty. */
  regions(): Slot[][] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).sort() : [];
    return names.flatMap((name) => {
      const [, regionX, regionZ] = /^r\.(-?\d+)\.(-?\d+)\.mca$/.exec(name) ?? [];
      if (regionX === undefined) return [];
      const header = this.bytes(name, 0, 2 * SECTOR);
      const slots = Array.from({ length: 1024 }, (_, i) => i).filter((i) => header.readUInt32BE(4 * i) !== 0);
      const slotOf = (i: number): Slot => ({
        x: Number(regionX) * 32 + (i & 31),
        z: Number(regionZ) * 32 + (i >> 5),
        savedAt: header.readUInt32BE(SECTOR + 4 * i),
      });
      return slots.length > 0 ? [slots.map(slotOf)] : [];
    });
  }

  /** Undefined if the chunk was never saved. Throws if it is damaged. */
  read(x: number, z: number): WireTag | undefined {
    const bytes = this.unpack(x, z);
    return bytes && nbt.parseUncompressed(bytes);
  }

  /** Whether the game finished generating the chunk. Looking for the tag's bytes is far quicker than parsing. */
  isFull(x: number, z: number): boolean {
    const bytes = this.unpack(x, z);
    return ['\x04full', '\x0eminecraft:full'].some((status) => bytes?.includes(`\x08\0\x06Status\0${status}`));
  }

  mentions(x: number, z: number, text: string): boolean {
    return this.unpack(x, z)?.includes(text) ?? false;
  }

  private unpack(x: number, z: number): Buffer | undefined {
    const name = `r.${x >> 5}.${z >> 5}.mca`;
    if (!existsSync(join(this.folder, name))) return undefined;
    const entry = this.bytes(name, 4 * ((x & 31) + 32 * (z & 31)), 4);
    if (entry.readUInt32BE() === 0) return undefined;
    const record = this.bytes(name, entry.readUIntBE(0, 3) * SECTOR, entry.readUInt8(3) * SECTOR);
    if (record.readUInt32BE() === 0) throw new Error('the file is cut short');
    const kind = record.readUInt8(4);
    const packed =
      kind >= EXTERNAL
        ? readFileSync(join(this.folder, `c.${x}.${z}.mcc`))
        : record.subarray(5, 4 + record.readUInt32BE());
    switch (kind % EXTERNAL) {
      case 1:
      case 2:
        return unzipSync(packed, { maxOutputLength: MAX_CHUNK_BYTES });
      case 3:
        return packed;
      case 4:
        return unpackLz4(packed, MAX_CHUNK_BYTES);
      default:
        throw new Error(`its compression, ${kind % EXTERNAL}, is unknown`);
    }
  }

  /** What lies past the file's end reads as zeros. */
  private bytes(name: string, position: number, length: number): Buffer {
    const buffer = Buffer.alloc(length);
    const file = openSync(join(this.folder, name), 'r');
    try {
      readSync(file, buffer, 0, length, position);
      return buffer;
    } finally {
      closeSync(file);
    }
  }
}

export function part(tag: WireTag | undefined, key: string): WireTag | undefined {
  return tag?.type === 'compound' ? (tag.value as Record<string, WireTag | undefined>)[key] : undefined;
}

export function parts(tag: WireTag | undefined): WireTag[] {
  if (tag?.type !== 'list') return [];
  const { type, value } = tag.value as { type: string; value: unknown[] };
  return value.map((element) => ({ type, value: element }));
}

export function dataVersionOf(tag: WireTag | undefined): number {
  return Number(part(tag, 'DataVersion')?.value ?? 0);
}
