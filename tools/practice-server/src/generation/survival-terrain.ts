import type { Version } from '../game/version.ts';
import { type Chunk, emptyChunk, stateIn, surfaceIn } from '../world/chunk.ts';
import type { Position } from '../world/position.ts';
import type { Terrain } from '../world/terrain.ts';
import { carveCaves } from './caves.ts';
import { ProtoChunk, MIN_Y } from './proto-chunk.ts';
import { digLavaPool, layGround, mayHaveLavaPool } from './ground.ts';
import { BIOMES, Landscape } from './landscape.ts';
import { saltOf } from './noise.ts';
import { placeOres } from './ores.ts';
import { growPlants } from './plants.ts';

const HEIGHT = 384;

export function survivalTerrain(version: Version, seed: bigint): Terrain {
  const land = new Landscape(saltOf(seed));
  const generate = (chunkX: number, chunkZ: number): Chunk => {
    const proto = new ProtoChunk(version, chunkX, chunkZ);
    layGround(proto, land);
    carveCaves(proto, land);
    placeOres(proto, land.salt);
    if (mayHaveLavaPool(land, chunkX, chunkZ)) digLavaPool(proto);
    growPlants(proto, land);
    const chunk = emptyChunk(MIN_Y, HEIGHT);
    proto.sections().forEach((section, level) => (chunk.sections[level] = section));
    chunk.biomes = Uint8Array.from({ length: 16 }, (_, i) =>
      BIOMES.indexOf(land.biome(proto.x + (i & 3) * 4, proto.z + (i >> 2) * 4)),
    );
    return chunk;
  };

  // The first column east of the origin with nothing on its grass: no water, no tree and no cave mouth.
  const findSpawn = (): Position => {
    const grass = version.data.blocksByName.grass_block?.defaultState;
    for (let chunkX = 0; ; chunkX++) {
      const chunk = generate(chunkX, 0);
      for (let i = 0; i < 256 && !mayHaveLavaPool(land, chunkX, 0); i++) {
        const [x, z] = [chunkX * 16 + (i & 15), i >> 4];
        const y = surfaceIn(chunk, x, z);
        if (stateIn(chunk, { x, y: y - 1, z }) === grass && !land.hasCaveMouths(x, z, y - 1)) return { x, y, z };
      }
    }
  };
  return { minY: MIN_Y, height: HEIGHT, biomes: BIOMES, spawn: findSpawn(), generate };
}
