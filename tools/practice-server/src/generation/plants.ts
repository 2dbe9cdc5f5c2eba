import { stateNamed } from '../blocks/traits.ts';
import { AIR } from '../world/chunk.ts';
import type { ProtoChunk } from './proto-chunk.ts';
import { mayHaveLavaPool } from './ground.ts';
import { type Biome, type Landscape, WATER_LEVEL } from './landscape.ts';
import { hash } from './noise.ts';

/** The land is divided into plots of 4 by 4 blocks, each with at most one tree. */
const PLOT = 4;
const GROWTH: Record<Biome, { trees: number; birches: number; grass: number }> = {
  plains: { trees: 0.006, birches: 0, grass: 0.15 },
  forest: { trees: 0.4, birches: 0.2, grass: 0.04 },
  birch_forest: { trees: 0.4, birches: 1, grass: 0.04 },
  windswept_hills: { trees: 0.02, birches: 0, grass: 0.03 },
};

export function growPlants(proto: ProtoChunk, land: Landscape): void {
  const { salt } = land;
  for (let plotX = proto.x - PLOT; plotX <= proto.x + 16; plotX += PLOT) {
    for (let plotZ = proto.z - PLOT; plotZ <= proto.z + 16; plotZ += PLOT) {
      const roll = (n: number): number => hash(salt + 30, plotX, n, plotZ);
      const { trees, birches } = GROWTH[land.biome(plotX, plotZ)];
      if (roll(0) >= trees || mayHaveLavaPool(land, plotX >> 4, plotZ >> 4)) continue;
      const [x, z] = [plotX + Math.floor(roll(1) * 3), plotZ + Math.floor(roll(2) * 3)];
      const ground = land.height(x, z);
      if (ground <= WATER_LEVEL || land.hasCaveMouths(x, z, ground)) continue;
      const wood = roll(3) < birches ? 'birch' : 'oak';
      const top = ground + (wood === 'birch' ? 5 : 4) + Math.floor(roll(4) * 3);
      growTree(proto, salt, wood, { x: x - proto.x, z: z - proto.z, ground, top });
    }
  }

  const soil = proto.stateOf('grass_block');
  const grass = proto.stateOf(proto.version.atLeast('1.20.3') ? 'short_grass' : 'grass');
  const flowers = [proto.stateOf('dandelion'), proto.stateOf('poppy')];
  const density = GROWTH[land.biome(proto.x + 8, proto.z + 8)].grass;
  for (let i = 0; i < 256; i++) {
    const [x, z] = [i & 15, i >> 4];
    const [y, roll] = [proto.height(x, z), hash(salt + 31, proto.x + x, 0, proto.z + z)];
    if (roll < density && proto.get(x, y, z) === soil && proto.get(x, y + 1, z) === AIR)
      proto.set(x, y + 1, z, flowers[Math.floor(roll * 500)] ?? grass);
  }
}

function growTree(
  proto: ProtoChunk,
  salt: number,
  wood: string,
  { x, z, ground, top }: { x: number; z: number; ground: number; top: number },
): void {
  const leaves = [1, 2, 3, 4].map((distance) =>
    stateNamed(proto.version, `${wood}_leaves`, { distance: String(distance), persistent: 'false' }),
  );
  for (let y = top - 2; y <= top + 1; y++) {
    const radius = y < top ? 2 : 1;
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        const corner = Math.abs(dx) === radius && Math.abs(dz) === radius;
        if (corner && (y > top || hash(salt + 32, proto.x + x + dx, y, proto.z + z + dz) < 0.5)) continue;
        const distance = Math.abs(dx) + Math.abs(dz) + Number(y > top);
        if (proto.get(x + dx, y, z + dz) === AIR) proto.set(x + dx, y, z + dz, leaves[distance - 1] ?? AIR);
      }
    }
  }
  proto.set(x, ground, z, proto.stateOf('dirt'));
  for (let y = ground + 1; y <= top; y++) proto.set(x, y, z, proto.stateOf(`${wood}_log`));
}
