import { readdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { unzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import type { Point } from './worlds.ts';

const SECTOR = 4_096;
const [GZIP, ZLIB] = [1, 2];
const UNDERFOOT = /^(grass_block|(coarse_)?dirt|podzol|(red_)?sand|gravel|stone|snow_block|\w*terracotta)$/;
const WALKED_THROUGH = /^((cave_)?air|snow|(short_|tall_)?grass|(large_)?fern|leaf_litter|dandelion|poppy)$/;
const MAX_DRAWS = 100_000;

interface Section {
  Y: number;
  block_states?: { palette: { Name: string }[]; data?: [high: number, low: number][] };
}

interface Chunk {
  xPos: number;
  zPos: number;
  Status: string;
  sections: Section[];
}

/** Where in a world that the game saved a trial can start or end. The practice server has only a plain beyond that. */
export class SavedLand {
  readonly name: string;
  private readonly chunks = new Map<string, Chunk>();

  constructor(readonly folder: string) {
    this.name = basename(folder);
    const regions = join(folder, 'region');
    for (const file of readdirSync(regions)
      .filter((name) => name.endsWith('.mca'))
      .sort()) {
      const bytes = readFileSync(join(regions, file));
      for (let slot = 0; slot < Math.min(SECTOR, bytes.length); slot += 4) {
        const at = (bytes.readUInt32BE(slot) >>> 8) * SECTOR;
        if (at === 0 || ![GZIP, ZLIB].includes(bytes[at + 4] ?? 0)) continue;
        const data = unzipSync(bytes.subarray(at + 5, at + 4 + bytes.readUInt32BE(at)));
        const chunk = nbt.simplify(nbt.parseUncompressed(data)) as Chunk;
        if (chunk.Status.endsWith('full')) this.chunks.set(`${chunk.xPos} ${chunk.zPos}`, chunk);
      }
    }
    if (this.chunks.size === 0) throw new Error(`${regions} has no finished chunk that is compressed with deflate.`);
  }

  /** The folders that `WORLDS` names. */
  static fromEnvironment(): SavedLand[] {
    const folders = (process.env.WORLDS ?? '').split(delimiter).filter(Boolean);
    return folders.map((folder) => new SavedLand(resolve(folder)));
  }

  /** A place on dry ground under the open sky, which the number fixes. */
  start(number: number): Point {
    return this.draw(number, (start) => start);
  }

  /** Two such places, with saved land all along the line between them. */
  trip(number: number, length: number): { start: Point; target: Point } {
    return this.draw(number, (start, random) => {
      const angle = 2 * Math.PI * random();
      const along = (blocks: number): Omit<Point, 'y'> => ({
        x: Math.round(start.x + blocks * Math.cos(angle)),
        z: Math.round(start.z + blocks * Math.sin(angle)),
      });
      for (let blocks = 0; blocks < length; blocks += 8) if (!this.chunkAt(along(blocks))) return undefined;
      const target = this.standingPlace(along(length));
      return target && { start, target };
    });
  }

  private draw<Result>(number: number, accept: (start: Point, random: () => number) => Result | undefined): Result {
    // The minimal standard generator of Park and Miller.
    let state = Math.imul(number + 1, 0x9e3779b1) >>> 1 || 1;
    const random = (): number => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
    const chunks = [...this.chunks.values()];
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      const { xPos = 0, zPos = 0 } = chunks[Math.floor(random() * chunks.length)] ?? {};
      const start = this.standingPlace({
        x: Math.floor(16 * (xPos + random())),
        z: Math.floor(16 * (zPos + random())),
      });
      const result = start && accept(start, random);
      if (result) return result;
    }
    throw new Error(`${this.name} has too little dry land for this benchmark.`);
  }

  private chunkAt({ x, z }: Omit<Point, 'y'>): Chunk | undefined {
    return this.chunks.get(`${x >> 4} ${z >> 4}`);
  }

  private standingPlace({ x, z }: Omit<Point, 'y'>): Point | undefined {
    for (const section of this.chunkAt({ x, z })?.sections.toSorted((a, b) => b.Y - a.Y) ?? []) {
      for (let y = 15; y >= 0; y--) {
        const name = blockIn(section, (y << 8) | ((z & 15) << 4) | (x & 15));
        if (!WALKED_THROUGH.test(name)) return UNDERFOOT.test(name) ? { x, y: section.Y * 16 + y + 1, z } : undefined;
      }
    }
    return undefined;
  }
}

function blockIn({ block_states: states }: Section, index: number): string {
  if (!states) return 'air';
  const bits = Math.max(4, Math.ceil(Math.log2(states.palette.length)));
  const each = Math.floor(64 / bits);
  const [high = 0, low = 0] = states.data?.[Math.floor(index / each)] ?? [];
  const word = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  const entry = Number((word >> BigInt((index % each) * bits)) & BigInt((1 << bits) - 1));
  return states.palette[entry]?.Name.replace('minecraft:', '') ?? 'air';
}
