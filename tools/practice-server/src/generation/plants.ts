import { stateNamed } from '../blocks/traits.ts';
import { AIR } from '../world/chunk.ts';
import type { Draft } from './proto-chunk.ts';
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

export function growPlants(draft: Draft, land: Landscape): void {
  const { salt } = land;
  for (let plotX = draft.x - PLOT; plotX <= draft.x + 16; plotX += PLOT) {
    for (let plotZ = draft.z - PLOT; plotZ <= draft.z + 16; plotZ += PLOT) {
      const roll = (n: number): number => hash(salt + 30, plotX, n, plotZ);
      const { trees, birches } = GROWTH[land.biome(plotX, plotZ)];
      if (roll(0) >= trees || mayHaveLavaPool(land, plotX >> 4, plotZ >> 4)) continue;
      const [x, z] = [plotX + Math.floor(roll(1) * 3), plotZ + Math.floor(roll(2) * 3)];
      const ground = land.height(x, z);
      if (ground <= WATER_LEVEL || land.hasCaveMouths(x, z, ground)) continue;
      const wood = roll(3) < birches ? 'birch' : 'oak';
      const top = ground + (wood === 'birch' ? 5 : 4) + Math.floor(roll(4) * 3);
      growTree(draft, salt, wood, { x: x - draft.x, z: z - draft.z, ground, top });
    }
  }

  const soil = draft.stateOf('grass_block');
  const grass = draft.stateOf(draft.version.atLeast('1.20.3') ? 'short_grass' : 'grass');
  const flowers = [draft.stateOf('dandelion'), draft.stateOf('poppy')];
  const density = GROWTH[land.biome(draft.x + 8, draft.z + 8)].grass;
  for (let i = 0; i < 256; i++) {
    const [x, z] = [i & 15, i >> 4];
    const [y, roll] = [draft.height(x, z), hash(salt + 31, draft.x + x, 0, draft.z + z)];
    if (roll < density && draft.get(x, y, z) === soil && draft.get(x, y + 1, z) === AIR)
      draft.set(x, y + 1, z, flowers[Math.floor(roll * 500)] ?? grass);
  }
}

function growTree(
  draft: Draft,
  salt: number,
  wood: string,
  { x, z, ground, top }: { x: number; z: number; ground: number; top: number },
): void {
  const leaves = [1, 2, 3, 4].map((distance) =>
    stateNamed(draft.version, `${wood}_leaves`, { distance: String(distance), persistent: 'false' }),
  );
  for (let y = top - 2; y <= top + 1; y++) {
    const radius = y < top ? 2 : 1;
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        const corner = Math.abs(dx) === radius && Math.abs(dz) === radius;
        if (corner && (y > top || hash(salt + 32, draft.x + x + dx, y, draft.z + z + dz) < 0.5)) continue;
        const distance = Math.abs(dx) + Math.abs(dz) + Number(y > top);
        if (draft.get(x + dx, y, z + dz) === AIR) draft.set(x + dx, y, z + dz, leaves[distance - 1] ?? AIR);
      }
    }
  }
  draft.set(x, ground, z, draft.stateOf('dirt'));
  for (let y = ground + 1; y <= top; y++) draft.set(x, y, z, draft.stateOf(`${wood}_log`));
}
