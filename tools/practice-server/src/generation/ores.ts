import { AIR } from '../world/chunk.ts';
import { CEILING, type ProtoChunk, MIN_Y } from './proto-chunk.ts';
import { hash, randomStream } from './noise.ts';

type Deposit = [
  block: string,
  /** Tries in each chunk. A fraction is a chance. */
  count: number,
  spread: 'even' | 'peaked',
  low: number,
  high: number,
  size: number,
  /** The chance that a block which touches air is left out. */
  discard: number,
  since?: string,
];

/** Vanilla's placements from 1.18. Tries outside the rock place nothing, which shapes the real distribution. */
const DEPOSITS: Deposit[] = [
  ['dirt', 7, 'even', 0, 160, 33, 0],
  ['gravel', 14, 'even', -64, 319, 33, 0],
  ['coal_ore', 20, 'peaked', 0, 192, 17, 0.5],
  ['iron_ore', 90, 'peaked', 80, 384, 9, 0],
  ['iron_ore', 10, 'peaked', -24, 56, 9, 0],
  ['iron_ore', 10, 'even', -64, 72, 4, 0],
  ['gold_ore', 4, 'peaked', -64, 32, 9, 0.5],
  ['gold_ore', 0.5, 'even', -64, -48, 9, 0.5],
  ['redstone_ore', 4, 'even', -64, 15, 8, 0],
  ['redstone_ore', 8, 'peaked', -96, -32, 8, 0],
  ['diamond_ore', 7, 'peaked', -144, 16, 4, 0.5],
  ['diamond_ore', 2, 'even', -64, -4, 8, 0.5, '1.20.2'],
  ['diamond_ore', 1 / 9, 'peaked', -144, 16, 12, 0.7],
  ['diamond_ore', 4, 'peaked', -144, 16, 8, 1],
  ['lapis_ore', 2, 'peaked', -32, 32, 7, 0],
  ['lapis_ore', 4, 'even', -64, 64, 7, 1],
  ['copper_ore', 16, 'peaked', -16, 112, 10, 0],
];

/** Places the chunk's own veins, and the parts of its neighbours' veins that reach into it. */
export function placeOres(proto: ProtoChunk, worldSalt: number): void {
  DEPOSITS.forEach((deposit, index) => {
    const [, count, spread, low, high, size, , since] = deposit;
    if (since && !proto.version.atLeast(since)) return;
    const salt = worldSalt + 100 + index;
    const reach = (size * 3) / 16 + 1;
    for (let near = 0; near < 9; near++) {
      const [dx, dz] = [(near % 3) - 1, Math.floor(near / 3) - 1];
      const random = randomStream(salt, proto.chunkX + dx, proto.chunkZ + dz);
      const tries = count >= 1 ? count : Number(random() < count);
      for (let i = 0; i < tries; i++) {
        const x = dx * 16 + Math.floor(random() * 16);
        const z = dz * 16 + Math.floor(random() * 16);
        const y = low + Math.round((high - low) * (spread === 'even' ? random() : (random() + random()) / 2));
        const outside = Math.max(Math.abs(x - 8), Math.abs(z - 8)) > 8 + reach;
        if (!outside && y > MIN_Y - reach && y < CEILING) placeVein(proto, salt, deposit, x, y, z);
      }
    }
  });
}

/** A vein is a row of balls along a short line, the largest in the middle. */
function placeVein(proto: ProtoChunk, salt: number, deposit: Deposit, atX: number, atY: number, atZ: number): void {
  const [block, , , , , size, discard] = deposit;
  const [stone, deepslate, ore] = [proto.stateOf('stone'), proto.stateOf('deepslate'), proto.stateOf(block)];
  const deepOre = proto.stateOf(`deepslate_${block}`) || ore;
  const random = randomStream(salt + atY * 1000, proto.x + atX, proto.z + atZ);
  const angle = random() * Math.PI;
  const [halfX, halfZ] = [(Math.sin(angle) * size) / 8, (Math.cos(angle) * size) / 8];
  const [startY, endY] = [atY + Math.floor(random() * 3) - 2, atY + Math.floor(random() * 3) - 2];
  for (let ball = 0; ball < size; ball++) {
    const along = ball / size;
    const centreX = atX + halfX * (1 - 2 * along) - 0.5;
    const centreY = startY + (endY - startY) * along - 0.5;
    const centreZ = atZ + halfZ * (1 - 2 * along) - 0.5;
    const radius = ((Math.sin(Math.PI * along) + 1) * ((random() * size) / 16) + 1) / 2;
    for (let y = Math.ceil(centreY - radius); y <= centreY + radius; y++) {
      for (let z = Math.max(0, Math.ceil(centreZ - radius)); z <= centreZ + radius && z < 16; z++) {
        for (let x = Math.max(0, Math.ceil(centreX - radius)); x <= centreX + radius && x < 16; x++) {
          const rock = proto.get(x, y, z);
          if (rock !== stone && rock !== deepslate) continue;
          if ((x - centreX) ** 2 + (y - centreY) ** 2 + (z - centreZ) ** 2 >= radius ** 2) continue;
          if (discard > 0 && touchesAir(proto, x, y, z) && hash(salt, proto.x + x, y, proto.z + z) < discard) continue;
          proto.set(x, y, z, rock === stone ? ore : deepOre);
        }
      }
    }
  }
}

function touchesAir(proto: ProtoChunk, x: number, y: number, z: number): boolean {
  for (let side = -1; side <= 1; side += 2) {
    if (proto.get(x + side, y, z) === AIR || proto.get(x, y + side, z) === AIR || proto.get(x, y, z + side) === AIR)
      return true;
  }
  return false;
}
