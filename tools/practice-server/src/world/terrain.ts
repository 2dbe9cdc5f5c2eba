import type { Version } from '../game/version.ts';
import { type Chunk, emptyChunk, setStateIn } from './chunk.ts';

export interface Terrain {
  minY: number;
  height: number;
  biome: string;
  generate(chunkX: number, chunkZ: number): Chunk;
}

function stateOf(version: Version, block: string): number {
  return version.data.blocksByName[block]?.defaultState ?? 0;
}

/** The same layers everywhere, from the bottom up. */
export function flatTerrain(version: Version, shape: Omit<Terrain, 'generate'>, layers: string[]): Terrain {
  const template = emptyChunk(shape.minY, shape.height);
  layers.forEach((block, layer) => {
    for (let i = 0; i < 256; i++)
      setStateIn(template, { x: i & 15, y: shape.minY + layer, z: i >> 4 }, stateOf(version, block));
  });
  return { ...shape, generate: () => structuredClone(template) };
}

export function hillyTerrain(version: Version, seed: bigint): Terrain {
  const shape = { minY: -64, height: 384, biome: 'plains' };
  const salt = Number(BigInt.asIntN(32, seed ^ (seed >> 32n)));
  const [bedrock, deepslate, stone, dirt, grass] = [
    stateOf(version, 'bedrock'),
    stateOf(version, 'deepslate'),
    stateOf(version, 'stone'),
    stateOf(version, 'dirt'),
    stateOf(version, 'grass_block'),
  ];
  const generate = (chunkX: number, chunkZ: number): Chunk => {
    const chunk = emptyChunk(shape.minY, shape.height);
    // Whole sections of rock reach up to y 48, below the lowest valley.
    chunk.sections.fill(deepslate, 0, 4).fill(stone, 4, 7);
    for (let i = 0; i < 256; i++) {
      const [x, z] = [chunkX * 16 + (i & 15), chunkZ * 16 + (i >> 4)];
      const top = 62 + Math.floor(16 * noise(salt, x / 64, z / 64) + 4 * noise(salt + 1, x / 19, z / 19));
      setStateIn(chunk, { x, y: shape.minY, z }, bedrock);
      for (let y = 48; y <= top; y++) setStateIn(chunk, { x, y, z }, y === top ? grass : y > top - 4 ? dirt : stone);
    }
    return chunk;
  };
  return { ...shape, generate };
}

/** Smooth value noise between 0 and 1. */
function noise(salt: number, x: number, z: number): number {
  const [cellX, cellZ] = [Math.floor(x), Math.floor(z)];
  const blend = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  const row = (rowZ: number): number => blend(hash(salt, cellX, rowZ), hash(salt, cellX + 1, rowZ), x - cellX);
  return blend(row(cellZ), row(cellZ + 1), z - cellZ);
}

function hash(salt: number, x: number, z: number): number {
  let value = Math.imul(salt, 0x9e3779b1) ^ Math.imul(x, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
  value = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  value = Math.imul(value ^ (value >>> 12), 0x297a2d39);
  return ((value ^ (value >>> 15)) >>> 0) / 2 ** 32;
}
