import { type ProtoChunk, MIN_Y } from './proto-chunk.ts';
import { type Landscape, WATER_LEVEL } from './landscape.ts';
import { hash, noise } from './noise.ts';

/** Below the floor of the deepest pond. */
const SOLID_BELOW = 48;
const LAVA_POOL_CHANCE = 1 / 200;

/** Rock, soil and ponds. */
export function layGround(proto: ProtoChunk, land: Landscape): void {
  const { salt } = land;
  const [stone, deepslate, bedrock] = [proto.stateOf('stone'), proto.stateOf('deepslate'), proto.stateOf('bedrock')];
  const water = proto.stateOf('water');
  proto.states.fill(deepslate, 0, -MIN_Y * 256).fill(stone, -MIN_Y * 256, (SOLID_BELOW - MIN_Y) * 256);
  for (let i = 0; i < 256; i++) {
    const [x, z] = [i & 15, i >> 4];
    const [worldX, worldZ] = [proto.x + x, proto.z + z];
    const height = (proto.heights[i] = land.height(worldX, worldZ));
    // Bedrock thins out over five layers, and deepslate over the eight above y 0.
    for (let up = 0; up < 5; up++)
      if (hash(salt + 10, worldX, up, worldZ) >= up / 5) proto.set(x, MIN_Y + up, z, bedrock);
    for (let y = 0; y < 8; y++) if (hash(salt + 11, worldX, y, worldZ) >= y / 8) proto.set(x, y, z, deepslate);

    const cover = coverAt(salt, worldX, worldZ, height);
    const [top, soil] = [proto.stateOf(cover), proto.stateOf(cover === 'sand' ? 'sand' : 'dirt')];
    for (let y = SOLID_BELOW; y < height; y++) proto.set(x, y, z, y > height - 4 ? soil : stone);
    proto.set(x, height, z, top);
    for (let y = height + 1; y <= WATER_LEVEL; y++) proto.set(x, y, z, water);
  }
}

function coverAt(salt: number, x: number, z: number, height: number): string {
  if (height > WATER_LEVEL) return 'grass_block';
  if (height >= WATER_LEVEL - 1) return 'sand';
  const patch = noise(salt + 12, x / 5, z / 5);
  return patch < 0.3 ? 'clay' : patch < 0.5 ? 'dirt' : patch < 0.7 ? 'gravel' : 'sand';
}

export function mayHaveLavaPool({ salt }: Landscape, chunkX: number, chunkZ: number): boolean {
  return hash(salt + 13, chunkX, 0, chunkZ) < LAVA_POOL_CHANCE;
}

/** A pool in a stone basin, in the middle of the chunk, where the land is dry and level enough. */
export function digLavaPool(proto: ProtoChunk): void {
  const level = Math.min(...proto.heights);
  if (level <= WATER_LEVEL || Math.max(...proto.heights) > level + 5) return;
  const [lava, stone, air] = [proto.stateOf('lava'), proto.stateOf('stone'), proto.stateOf('air')];
  for (let i = 0; i < 256; i++) {
    const [x, z] = [i & 15, i >> 4];
    const radius = Math.hypot(x - 7.5, z - 7.5);
    if (radius > 5) continue;
    for (let y = level - 2; y <= Math.max(level, proto.height(x, z)); y++)
      proto.set(x, y, z, y > level ? air : radius < 3.6 && y > level - 2 ? lava : stone);
  }
}
