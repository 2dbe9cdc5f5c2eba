import { isSignOfPeople, SETTLED_RADIUS } from '@lodewright/minecraft';
import type { Point } from '../geometry/point.ts';
import { type Cell, type ChunkedTerrain, UNKNOWN } from '../terrain/cell.ts';

/** `beneath` is far enough under all that is built there for a trapped bot to dig itself out. */
export type Zone = 'wild' | 'beneath' | 'settled';

/** Above a sign in the open, it takes in the tallest tree. */
const OPEN_HEIGHT = 32;
/** Walls are followed this far out of the chunk in which their sign stands. */
const WALL_REACH = 24;
const CHUNK_REACH = Math.ceil((WALL_REACH + SETTLED_RADIUS) / 16);
/** From furniture to the nearest wall or roof. */
const ROOM = 12;
const MAX_WALL_BLOCKS = 20_000;

const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => ({ x, y, z }))));
const AXES = STEPS.filter(({ x, y, z }) => Math.abs(x) + Math.abs(y) + Math.abs(z) === 1);

const signs = new WeakMap<Cell, boolean>();

export function isSign(cell: Cell): boolean {
  if (!signs.has(cell)) signs.set(cell, cell !== UNKNOWN && isSignOfPeople(cell.name, cell.properties));
  return signs.get(cell) === true;
}

/** The heights that a column's signs make settled. */
interface Span {
  x: number;
  z: number;
  low: number;
  high: number;
}

/** For each column of a chunk. Null where all of it is wild. */
type Levels = { low: Float32Array; high: Float32Array } | null;

const keyOf = (x: number, z: number): number => x * 2 ** 26 + z;

function* chunksAround(x: number, z: number): Generator<[number, number]> {
  for (let dx = -CHUNK_REACH; dx <= CHUNK_REACH; dx++)
    for (let dz = -CHUNK_REACH; dz <= CHUNK_REACH; dz++) yield [x + dx, z + dz];
}

/**
 * Tells people's land from the wild: what lies near a block that people make, or near a free-standing wall or roof that
 * joins one, and all the ground under that. A chunk is worked out when it is first asked about.
 */
export class SettledLand {
  private readonly spans = new Map<number, Span[]>();
  private readonly levels = new Map<number, Levels>();
  private readonly changed = new Map<number, [number, number]>();

  /** `isExempt` tells the made blocks that do not count. */
  constructor(
    private readonly terrain: ChunkedTerrain,
    private readonly isExempt: (at: Point) => boolean,
  ) {}

  zoneOf({ x, y, z }: Point): Zone {
    if (this.changed.size > 0) this.forgetChanged();
    const levels = this.levelsOf(x >> 4, z >> 4);
    const index = (x & 15) * 16 + (z & 15);
    if (!levels || y > (levels.high[index] ?? -Infinity)) return 'wild';
    return y < (levels.low[index] ?? Infinity) ? 'beneath' : 'settled';
  }

  noteChange({ x, z }: Omit<Point, 'y'>): void {
    this.changed.set(keyOf(x >> 4, z >> 4), [x >> 4, z >> 4]);
    // An idle bot asks nothing, and so would never empty the list.
    if (this.changed.size > 1_000) this.forgetChanged();
  }

  private forgetChanged(): void {
    for (const chunk of this.changed.values())
      for (const [x, z] of chunksAround(...chunk)) {
        this.levels.delete(keyOf(x, z));
        const hadSigns = this.spans.get(keyOf(x, z))?.length;
        this.spans.delete(keyOf(x, z));
        if (hadSigns) for (const other of chunksAround(x, z)) this.levels.delete(keyOf(...other));
      }
    this.changed.clear();
  }

  private levelsOf(chunkX: number, chunkZ: number): Levels {
    let levels = this.levels.get(keyOf(chunkX, chunkZ));
    if (levels !== undefined) return levels;
    levels = null;
    for (const chunk of chunksAround(chunkX, chunkZ))
      for (const span of this.spansOf(...chunk)) {
        const [x, z] = [span.x - chunkX * 16, span.z - chunkZ * 16];
        for (let i = Math.max(0, x - SETTLED_RADIUS); i <= Math.min(15, x + SETTLED_RADIUS); i++)
          for (let j = Math.max(0, z - SETTLED_RADIUS); j <= Math.min(15, z + SETTLED_RADIUS); j++) {
            levels ??= { low: new Float32Array(256).fill(Infinity), high: new Float32Array(256).fill(-Infinity) };
            levels.low[i * 16 + j] = Math.min(levels.low[i * 16 + j] ?? Infinity, span.low);
            levels.high[i * 16 + j] = Math.max(levels.high[i * 16 + j] ?? -Infinity, span.high);
          }
      }
    this.levels.set(keyOf(chunkX, chunkZ), levels);
    return levels;
  }

  private spansOf(chunkX: number, chunkZ: number): Span[] {
    const known = this.spans.get(keyOf(chunkX, chunkZ));
    if (known) return known;
    const made: Point[] = [];
    this.terrain.eachInChunk(chunkX, chunkZ, isSign, (at) => this.isExempt(at) || made.push(at));
    const columns = new Map<number, Span>();
    for (const { x, y, z } of [...made, ...this.wallsJoining(made, chunkX, chunkZ)]) {
      const { low = y, high = y } = columns.get(keyOf(x, z)) ?? {};
      columns.set(keyOf(x, z), { x, z, low: Math.min(low, y), high: Math.max(high, y) });
    }
    const spans = [...columns.values()].map(({ x, z, low, high }) => {
      const isInTheOpen = high + SETTLED_RADIUS >= (this.terrain.groundLevel(x, z) ?? Infinity);
      return { x, z, low: low - SETTLED_RADIUS, high: high + (isInTheOpen ? OPEN_HEIGHT : SETTLED_RADIUS) };
    });
    this.spans.set(keyOf(chunkX, chunkZ), spans);
    return spans;
  }

  /** Walls and roofs of stone or dirt. They have room on both sides, as the ground has not. */
  private wallsJoining(made: Point[], chunkX: number, chunkZ: number): Point[] {
    const { terrain } = this;
    const walls: Point[] = [];
    const seen = new Set<number>();
    const follow = (x: number, y: number, z: number): void => {
      const [i, j] = [x - chunkX * 16 + WALL_REACH, z - chunkZ * 16 + WALL_REACH];
      if (Math.min(i, j) < 0 || Math.max(i, j) >= 16 + 2 * WALL_REACH || !terrain.cell(x, y, z).ground) return;
      const key = (y * 128 + i) * 128 + j;
      if (seen.has(key) || seen.add(key).size > MAX_WALL_BLOCKS) return;
      const isFree = (by: Point): boolean =>
        terrain.cell(x + by.x, y + by.y, z + by.z).low && terrain.cell(x - by.x, y - by.y, z - by.z).low;
      if (AXES.some(isFree)) walls.push({ x, y, z });
    };
    for (const { x, y, z } of made)
      for (const by of AXES) {
        let far = 1;
        while (far < ROOM && terrain.cell(x + by.x * far, y + by.y * far, z + by.z * far).low) far++;
        follow(x + by.x * far, y + by.y * far, z + by.z * far);
      }
    for (const { x, y, z } of walls) for (const by of STEPS) follow(x + by.x, y + by.y, z + by.z);
    return walls;
  }
}
