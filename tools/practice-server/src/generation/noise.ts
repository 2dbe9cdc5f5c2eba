/** A number from 0 to 1 that depends only on its arguments. */
export function hash(salt: number, x: number, y: number, z: number): number {
  let value = Math.imul(salt ^ Math.imul(x, 0x85ebca6b), 0x9e3779b1);
  value = Math.imul(value ^ (value >>> 15) ^ Math.imul(y, 0x27d4eb2f), 0x2c1b3c6d);
  value = Math.imul(value ^ (value >>> 13) ^ Math.imul(z, 0xc2b2ae35), 0x297a2d39);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return ((value ^ (value >>> 15)) >>> 0) / 2 ** 32;
}

/** A repeatable stream of numbers from 0 to 1. */
export function randomStream(salt: number, x: number, z: number): () => number {
  let drawn = 0;
  return () => hash(salt, x, drawn++, z);
}

/** Seeds that differ by one must not share their layers, each of which adds a small number to the salt. */
export function saltOf(seed: bigint): number {
  return (hash(1, Number(BigInt.asIntN(32, seed)), Number(BigInt.asIntN(32, seed >> 32n)), 0) * 2 ** 30) | 0;
}

function blend(a: number, b: number, t: number): number {
  return a + (b - a) * t * t * (3 - 2 * t);
}

/** Smooth value noise from 0 to 1, over a plane. */
export function noise(salt: number, x: number, z: number, layer = 0): number {
  const cellX = Math.floor(x);
  const cellZ = Math.floor(z);
  return blend(
    blend(hash(salt, cellX, layer, cellZ), hash(salt, cellX + 1, layer, cellZ), x - cellX),
    blend(hash(salt, cellX, layer, cellZ + 1), hash(salt, cellX + 1, layer, cellZ + 1), x - cellX),
    z - cellZ,
  );
}

export function solidNoise(salt: number, x: number, y: number, z: number): number {
  const layer = Math.floor(y);
  return blend(noise(salt, x, z, layer), noise(salt, x, z, layer + 1), y - layer);
}
