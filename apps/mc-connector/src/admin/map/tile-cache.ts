import { log } from '@lodewright/service';
import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import { mkdir, readFile, statfs, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { keyOf, type Land, type TilePlace } from './land.ts';

const MAX_MEMORY_BYTES = 16 * 2 ** 20;
const IDLE_MS = 10 * 60_000;
/** A map is not worth the last of a disk that the world may share. */
const MIN_FREE_BYTES = 2 * 2 ** 30;

export interface Drawn {
  /** Of the land that it shows. */
  version: number;
  /** When all of it was last known to be right, or 0 if a part has never been drawn. */
  asOf: number;
  notes: string[];
}

export interface Tile extends Drawn {
  png: Uint8Array;
  /** Of a tile that is made of four others. */
  quarters?: Drawn[];
}

/** Tiles in memory, and in a folder if there is one. A file is a checksum, a line of JSON and the PNG. */
export class TileCache {
  private readonly recent = new LRUCache<string, Tile>({
    maxSize: MAX_MEMORY_BYTES,
    sizeCalculation: ({ png }) => png.length + 1_000,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  private hasWarned = false;

  constructor(
    private readonly folder: string | undefined,
    private readonly minFreeBytes = MIN_FREE_BYTES,
  ) {}

  async get(land: Land, place: TilePlace): Promise<Tile | undefined> {
    const name = nameOf(land, place);
    const known = this.recent.get(name);
    if (known || this.folder === undefined) return known;
    const file = await readFile(join(this.folder, name)).catch(() => undefined);
    // One that a crash cut short is drawn again.
    if (!file || file.length < 4 || file.readUInt32BE() !== crc32(file.subarray(4))) return undefined;
    const end = file.indexOf('\n', 4);
    const tile = { ...(JSON.parse(file.toString('utf8', 4, end)) as Drawn), png: file.subarray(end + 1) };
    if (!this.recent.has(name)) this.recent.set(name, tile);
    return tile;
  }

  async set(land: Land, place: TilePlace, tile: Tile): Promise<void> {
    const name = nameOf(land, place);
    this.recent.set(name, tile);
    if (this.folder === undefined) return;
    const { png, ...facts } = tile;
    const file = Buffer.concat([Buffer.alloc(4), Buffer.from(`${JSON.stringify(facts)}\n`), png]);
    file.writeUInt32BE(crc32(file.subarray(4)));
    const path = join(this.folder, name);
    try {
      await mkdir(dirname(path), { recursive: true });
      const { bavail, bsize } = await statfs(this.folder);
      if (bavail * bsize < this.minFreeBytes) throw new Error('The disk is nearly full');
      await writeFile(path, file);
    } catch (error) {
      if (!this.hasWarned) log.warn({ err: error, folder: this.folder }, "The map's tiles are kept in memory alone");
      this.hasWarned = true;
    }
  }
}

const nameOf = ({ id }: Land, place: TilePlace): string =>
  join(createHash('sha256').update(id).digest('hex').slice(0, 16), `${keyOf(place)}.tile`);
