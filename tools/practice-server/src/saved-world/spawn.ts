import { traitsOf } from '../blocks/traits.ts';
import type { Version } from '../game/version.ts';
import { child, elementsOf, numberOf, type Tag } from '../nbt/tag.ts';
import { type Chunk, stateIn, surfaceIn } from '../world/chunk.ts';
import { chunkDistance, chunkKey, chunkOf, type Position } from '../world/position.ts';
import type { RegionReader } from './region-reader.ts';

/** How many region files are searched, which bounds the first start on a world of any size. */
const MAX_REGIONS = 4;
const NO_GROUND = /_leaves$|_log$|ice$|^magma_block$|^cactus$|_mushroom_block$/;
const HARMFUL = /fire$|^powder_snow$|^sweet_berry_bush$|^wither_rose$|^cobweb$|portal$|_pressure_plate$|^tripwire$/;

type ChunkAt = [x: number, z: number];

/** Dry ground under the sky: the nearest to the world's own spawn, or else to the middle of what is saved. */
export function findSpawn(
  reader: RegionReader,
  load: (x: number, z: number) => Chunk | undefined,
  level: Tag | undefined,
  version: Version,
): Position | undefined {
  const wish = savedSpawn(level);
  const around = (centre: Position, chunks: ChunkAt[]): Position | undefined => {
    const away = ({ x, z }: Position): number => Math.hypot(x - centre.x, z - centre.z);
    const middle = ([x, z]: ChunkAt): Position => ({ x: x * 16 + 7.5, y: 0, z: z * 16 + 7.5 });
    for (const [chunkX, chunkZ] of chunks.toSorted((a, b) => away(middle(a)) - away(middle(b)))) {
      const chunk = load(chunkX, chunkZ);
      const places = Array.from({ length: chunk ? 256 : 0 }, (_, i) => [chunkX * 16 + (i & 15), chunkZ * 16 + (i >> 4)])
        .flatMap(([x = 0, z = 0]) => (chunk && dryGround(chunk, x, z, version)) ?? [])
        .sort((a, b) => away(a) - away(b));
      if (places[0]) return places[0];
    }
    return undefined;
  };
  const regions = reader.regions().map((slots) => slots.map(({ x, z }): ChunkAt => [x, z]));
  const near =
    wish &&
    around(
      wish,
      regions.flat().filter((chunk) => chunkDistance(chunk, chunkOf(wish)) <= 8),
    );
  if (near) return near;
  const largest = regions.toSorted((a, b) => b.length - a.length).slice(0, MAX_REGIONS);
  const full = largest.flat().filter((chunk) => isFull(reader, chunk));
  const [x, z] = innermost(full);
  return around({ x: x * 16 + 8, y: 0, z: z * 16 + 8 }, full);
}

/** It moved into `spawn` in 1.21.9. */
function savedSpawn(level: Tag | undefined): Position | undefined {
  const modern = elementsOf(child(child(level, 'spawn'), 'pos'));
  const [x, y, z] = (modern.length > 0 ? modern : ['X', 'Y', 'Z'].map((axis) => child(level, `Spawn${axis}`))).map(
    numberOf,
  );
  return x === undefined || y === undefined || z === undefined ? undefined : { x, y, z };
}

function isFull(reader: RegionReader, chunk: ChunkAt): boolean {
  try {
    return reader.isFull(...chunk);
  } catch {
    return false;
  }
}

/** The chunk that is left when the edges are taken off again and again. */
function innermost(chunks: ChunkAt[]): ChunkAt {
  for (let left = chunks; ;) {
    const keys = new Set(left.map((chunk) => chunkKey(...chunk)));
    const inner = left.filter(([x, z]) =>
      [-1, 1].every((d) => keys.has(chunkKey(x + d, z)) && keys.has(chunkKey(x, z + d))),
    );
    if (inner.length === 0) return left[left.length >> 1] ?? [0, 0];
    left = inner;
  }
}

function dryGround(chunk: Chunk, x: number, z: number, version: Version): Position | undefined {
  for (let y = surfaceIn(chunk, x, z); y > chunk.minY; y--) {
    const { name, boxes, isCube, fluid } = traitsOf(stateIn(chunk, { x, y: y - 1, z }), version);
    if (fluid || HARMFUL.test(name)) return undefined;
    if (boxes.length > 0) return isCube && !NO_GROUND.test(name) ? { x, y, z } : undefined;
  }
  return undefined;
}
