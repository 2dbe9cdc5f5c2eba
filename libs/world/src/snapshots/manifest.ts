import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { HEADER_BYTES, SLOTS, startOf } from '../regions/anvil.ts';
import { HASH_BYTES, type Packs } from './packs.ts';

export const FORMAT = 1;

/** `ID.json`, which is written last: a snapshot exists once it does. */
export interface SnapshotSummary {
  format: number;
  id: string;
  at: string;
  label?: string;
  isScheduled: boolean;
  /** The names of the worlds' folders, the main one first. Every path begins with one. */
  roots: string[];
  /** The path of each dimension's region files. */
  regions: Record<string, string>;
  files: number;
  worldBytes: number;
  addedBytes: number;
}

/** A row of `ID.files.gz`. */
export interface StoredFile {
  path: string;
  size: number;
  mtimeMs: number;
  /** What its blobs take. */
  storedBytes: number;
  /** For a region file: the hash of its `RegionIndex`. */
  index?: string;
  /** For any other file: the hashes of its parts, each deflated. */
  parts?: string[];
}

export const SHARED_PACKS = 'files';

/** Each region file has packs of its own, so that a change in one needs no table of any other. */
export const packsOfRegion = (path: string): string => createHash('sha256').update(path).digest('hex').slice(0, 16);

export const packsOf = ({ path, index }: StoredFile): string => (index ? packsOfRegion(path) : SHARED_PACKS);

/** A region file's header, and the hash of each chunk's record. */
export class RegionIndex {
  readonly header: Buffer;

  private constructor(private readonly bytes: Buffer) {
    this.header = bytes.subarray(0, HEADER_BYTES);
  }

  static of(header: Buffer): RegionIndex {
    return new RegionIndex(Buffer.concat([header], HEADER_BYTES + SLOTS * HASH_BYTES));
  }

  static async read(packs: Packs, hash: string): Promise<RegionIndex> {
    return new RegionIndex(inflateRawSync(Buffer.concat(await packs.get([hash]))));
  }

  get slots(): number[] {
    return [...Array(SLOTS).keys()].filter((slot) => startOf(this.header, slot) !== 0);
  }

  hashAt(slot: number): string {
    const start = HEADER_BYTES + slot * HASH_BYTES;
    return this.bytes.toString('hex', start, start + HASH_BYTES);
  }

  set(slot: number, hash: string): void {
    this.bytes.write(hash, HEADER_BYTES + slot * HASH_BYTES, 'hex');
  }

  write(packs: Packs): Promise<string> {
    return packs.put(deflateRawSync(this.bytes, { level: 1 }));
  }
}
