import { discard } from '../combat/death.ts';
import { Entity, type EntityHost } from '../entities/entity.ts';
import { randomStream, saltOf } from '../generation/noise.ts';
import { surfaceIn } from '../world/chunk.ts';
import type { Dimension } from '../world/dimension.ts';
import { chunkKey, chunkOfKey, type Position } from '../world/position.ts';

const HERD_CHANCE = 0.1;
const HERD_SIZE = 4;
/** Repeated by how common they are. */
const ANIMALS = ['sheep', 'sheep', 'sheep', 'pig', 'pig', 'chicken', 'chicken', 'cow', 'cow'];

export function spawnsIn(dimension: Dimension): boolean {
  const { game } = dimension;
  return game.options.world === 'survival' && dimension === game.overworld && Boolean(game.rule('doMobSpawning'));
}

/** The place to stand on top of a column, if that is firm ground. */
function standingPlace(dimension: Dimension, x: number, z: number): Position | undefined {
  let y = surfaceIn(dimension.chunk(x >> 4, z >> 4), x, z);
  const top = dimension.traits({ x, y: y - 1, z });
  if (top.boxes.length === 0 && !top.fluid) y--;
  const { isCube, block } = dimension.traits({ x, y: y - 1, z });
  return isCube && !block.transparent ? { x: x + 0.5, y, z: z + 0.5 } : undefined;
}

export function spawn(game: EntityHost, dimension: Dimension, type: string, at: Position): Entity {
  const mob = new Entity(game, type, dimension, at);
  mob.home = mob.chunkKey;
  mob.onGround = true;
  game.entities.add(mob);
  return mob;
}

/** Brings out the herd that the seed gives a chunk, as it comes into view. One that was hunted does not come back. */
export function populate({ game, dimension }: Entity, chunkX: number, chunkZ: number): void {
  const { options, level, herds } = game;
  const [key, random] = [chunkKey(chunkX, chunkZ), randomStream(saltOf(options.seed) + 40, chunkX, chunkZ)];
  if (random() >= HERD_CHANCE || !spawnsIn(dimension) || herds.has(key) || level.huntedChunks.has(key)) return;
  if (game.entityImport?.hasAny) return;
  herds.add(key);
  const type = ANIMALS[Math.floor(random() * ANIMALS.length)] ?? 'sheep';
  for (let i = 0; i < HERD_SIZE; i++) {
    const at = standingPlace(
      dimension,
      chunkX * 16 + Math.floor(random() * 16),
      chunkZ * 16 + Math.floor(random() * 16),
    );
    if (at) spawn(game, dimension, type, at);
  }
}

/** Once a second: the wild animals of chunks that nobody is near are forgotten. */
export function forgetHerds(game: EntityHost): void {
  const { herds, overworld } = game;
  for (const key of herds) if (!overworld.isLoaded(chunkOfKey(key))) herds.delete(key);
  for (const mob of game.entities)
    if (mob.isWild && mob.isLiving && !mob.isHostile && !herds.has(mob.home ?? '')) discard(mob);
}
