import { discard } from '../combat/death.ts';
import { Entity } from '../entities/entity.ts';
import { isDark } from '../game/daylight.ts';
import type { Game } from '../game/game.ts';
import { randomStream, saltOf } from '../generation/noise.ts';
import type { Player } from '../players/player.ts';
import { blocksIn, cubeAt, grown } from '../world/box.ts';
import { surfaceIn } from '../world/chunk.ts';
import type { Dimension } from '../world/dimension.ts';
import { chunkKey, chunkOf, chunkOfKey, distance, type Position } from '../world/position.ts';

const HERD_CHANCE = 0.1;
const HERD_SIZE = 4;
/** Repeated by how common they are. */
const ANIMALS = ['sheep', 'sheep', 'sheep', 'pig', 'pig', 'chicken', 'chicken', 'cow', 'cow'];
const MONSTERS_PER_PLAYER = 5;
const SPAWN_RING = [24, 48] as const;
const DESPAWN_RANGE = 80;

function spawnsIn(dimension: Dimension): boolean {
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

function spawn(dimension: Dimension, type: string, at: Position): void {
  const mob = new Entity(dimension.game, type, dimension, at);
  mob.home = mob.chunkKey;
  mob.onGround = true;
  dimension.game.entities.add(mob);
}

/** Brings out the herd that the seed gives a chunk, as it comes into view. One that was hunted does not come back. */
export function populate(dimension: Dimension, chunkX: number, chunkZ: number): void {
  const { options, level, herds } = dimension.game;
  const [key, random] = [chunkKey(chunkX, chunkZ), randomStream(saltOf(options.seed) + 40, chunkX, chunkZ)];
  if (random() >= HERD_CHANCE || !spawnsIn(dimension) || herds.has(key) || level.huntedChunks.has(key)) return;
  if (dimension.game.entityImport?.hasAny) return;
  herds.add(key);
  const type = ANIMALS[Math.floor(random() * ANIMALS.length)] ?? 'sheep';
  for (let i = 0; i < HERD_SIZE; i++) {
    const at = standingPlace(
      dimension,
      chunkX * 16 + Math.floor(random() * 16),
      chunkZ * 16 + Math.floor(random() * 16),
    );
    if (at) spawn(dimension, type, at);
  }
}

/** Once a second: monsters appear near players in the dark, and the wild mobs that nobody is near are forgotten. */
export function renewMobs(game: Game): void {
  const { herds, overworld, level } = game;
  for (const key of herds) if (!overworld.isLoaded(chunkOfKey(key))) herds.delete(key);
  for (const mob of game.entities)
    if (mob.isWild && (mob.isHostile ? mob.nearestPlayer() > DESPAWN_RANGE : !herds.has(mob.home ?? ''))) discard(mob);
  if (!isDark(level) || level.difficulty === 'peaceful') return;
  for (const player of game.players) if (spawnsIn(player.dimension) && player.gameMode !== 'spectator') haunt(player);
}

function haunt({ game, dimension, position }: Player): void {
  const near = [...game.entities].filter((mob) => mob.isHostile && distance(mob.position, position) <= DESPAWN_RANGE);
  const [angle, radius] = [
    Math.random() * 2 * Math.PI,
    SPAWN_RING[0] + Math.random() * (SPAWN_RING[1] - SPAWN_RING[0]),
  ];
  const [x, z] = [Math.floor(position.x + Math.cos(angle) * radius), Math.floor(position.z + Math.sin(angle) * radius)];
  if (near.length >= MONSTERS_PER_PLAYER || !dimension.isLoaded(chunkOf({ x, y: 0, z }))) return;
  const at = standingPlace(dimension, x, z);
  if (!at || distance(at, position) > DESPAWN_RANGE) return;
  if (game.players.some((player) => distance(player.position, at) < SPAWN_RING[0])) return;
  // There is no lighting, so a light source nearby stands in for it.
  const isLit = blocksIn(grown(cubeAt({ x, y: at.y, z }), 7, 2)).some((block) => dimension.block(block).emitLight > 7);
  if (!isLit) spawn(dimension, Math.random() < 2 / 3 ? 'zombie' : 'creeper', at);
}
