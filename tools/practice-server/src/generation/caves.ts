import { AIR } from '../world/chunk.ts';
import { type ProtoChunk, MIN_Y } from './proto-chunk.ts';
import type { Landscape } from './landscape.ts';
import { solidNoise } from './noise.ts';

/** Caves are full of lava up to this height. */
const LAVA_LEVEL = -55;
const FLOOR = MIN_Y + 4;
const ROOF_THICKNESS = 7;
const TUNNEL_WIDTH = 0.05;
const CAVERN_THRESHOLD = 0.86;
const CAVERN_ROOF = 40;
/** Noise is sampled every four blocks and interpolated between. */
const CELL = 4;
const SIDE = 16 / CELL + 1;

/** Tunnels run where two noises are both near their middle, and caverns open where a third is high. */
export function carveCaves(proto: ProtoChunk, land: Landscape): void {
  const { salt } = land;
  const layers = Math.ceil((Math.max(...proto.heights) + 1 - FLOOR) / CELL);
  const sample = (at: (x: number, y: number, z: number) => number): Float32Array => {
    const grid = new Float32Array(SIDE * SIDE * (layers + 1));
    for (let i = 0; i < grid.length; i++) {
      const [x, z, y] = [i % SIDE, Math.floor(i / SIDE) % SIDE, Math.floor(i / SIDE / SIDE)];
      grid[i] = at(proto.x + x * CELL, FLOOR + y * CELL, proto.z + z * CELL);
    }
    return grid;
  };
  const first = sample((x, y, z) => solidNoise(salt + 20, x / 46, y / 30, z / 46) - 0.5);
  const second = sample((x, y, z) => solidNoise(salt + 21, x / 46 + 0.5, y / 30 + 0.5, z / 46 + 0.5) - 0.5);
  const caverns = sample((x, y, z) => (y > CAVERN_ROOF ? 0 : solidNoise(salt + 22, x / 30, y / 14, z / 30)));
  const roofs = proto.heights.map((height, i) =>
    land.hasCaveMouths(proto.x + (i & 15), proto.z + (i >> 4), height) ? height : height - ROOF_THICKNESS,
  );
  const lava = proto.stateOf('lava');

  for (let cell = 0; cell < layers * 16; cell++) {
    const [cellX, cellZ, cellY] = [cell & 3, (cell >> 2) & 3, cell >> 4];
    const corner = (cellY * SIDE + cellZ) * SIDE + cellX;
    const tunnel =
      spans(first, corner, -TUNNEL_WIDTH, TUNNEL_WIDTH) && spans(second, corner, -TUNNEL_WIDTH, TUNNEL_WIDTH);
    const cavern = spans(caverns, corner, CAVERN_THRESHOLD, 1);
    if (!tunnel && !cavern) continue;
    for (let i = 0; i < 64; i++) {
      const x = cellX * CELL + (i & 3);
      const z = cellZ * CELL + ((i >> 2) & 3);
      const y = FLOOR + cellY * CELL + (i >> 4);
      if (y === FLOOR || y > (roofs[(z << 4) | x] ?? 0)) continue;
      const open =
        (tunnel && within(first, corner, i) ** 2 + within(second, corner, i) ** 2 < TUNNEL_WIDTH ** 2) ||
        (cavern && within(caverns, corner, i) > CAVERN_THRESHOLD);
      if (open) proto.set(x, y, z, y <= LAVA_LEVEL ? lava : AIR);
    }
  }
}

const CORNERS = [0, 1, SIDE, SIDE + 1].flatMap((offset) => [offset, offset + SIDE * SIDE]);

/** Whether a cell can hold a value in the range. Most cannot, and are skipped. */
function spans(grid: Float32Array, corner: number, low: number, high: number): boolean {
  let min = Infinity;
  let max = -Infinity;
  for (const offset of CORNERS) {
    min = Math.min(min, grid[corner + offset] ?? 0);
    max = Math.max(max, grid[corner + offset] ?? 0);
  }
  return min <= high && max >= low;
}

/** The value at one of a cell's 64 blocks. */
function within(grid: Float32Array, corner: number, block: number): number {
  const x = (block & 3) / CELL;
  const z = ((block >> 2) & 3) / CELL;
  const above = corner + SIDE * SIDE;
  const low = mix(along(grid, corner, x), along(grid, corner + SIDE, x), z);
  return mix(low, mix(along(grid, above, x), along(grid, above + SIDE, x), z), (block >> 4) / CELL);
}

const mix = (a: number, b: number, t: number): number => a + (b - a) * t;
const along = (grid: Float32Array, from: number, t: number): number => mix(grid[from] ?? 0, grid[from + 1] ?? 0, t);
