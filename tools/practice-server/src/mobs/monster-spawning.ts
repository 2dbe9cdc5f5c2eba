import { discard } from '../combat/death.ts';
import type { Entity } from '../entities/entity.ts';
import type { Game } from '../game/game.ts';
import type { Player } from '../players/player.ts';
import { boxAround } from '../world/box.ts';
import { surfaceIn } from '../world/chunk.ts';
import { obstaclesIn } from '../world/collision.ts';
import type { Dimension } from '../world/dimension.ts';
import { blockLight, daylight } from '../world/light.ts';
import { chunkKey, chunkOf, distance, plus, type Position } from '../world/position.ts';
import { beside } from '../world/sides.ts';
import { spawn, spawnsIn } from './spawning.ts';

/** The game gives these four about the same weight. */
const MONSTERS = ['zombie', 'skeleton', 'creeper', 'spider'];
/** For the 17 by 17 chunks around a player, and in proportion where fewer are loaded. */
const CAP = { monsters: 70, chunks: 289 };
const RANGE = { nearest: 24, farthest: 128 };
/** Beyond this a monster despawns by chance, once in 800 ticks. */
const LINGERS_WITHIN = 32;
const TRIES_A_SECOND = 300;
/** Working out the light is what takes time. */
const LIGHT_TESTS_A_SECOND = 6;
const PACK = { size: 4, spread: 6 };

const below = (limit: number): number => Math.floor(Math.random() * limit);

/** Once a second: monsters appear wherever it is dark, in caves as under the sky, and those far from players go. */
export function renewMonsters(game: Game): void {
  const monsters: Entity[] = [];
  for (const mob of game.entities) {
    if (!mob.isWild || !mob.isHostile) continue;
    const gap = mob.nearestPlayer();
    if (gap > RANGE.farthest || (gap > LINGERS_WITHIN && Math.random() < 20 / 800)) discard(mob);
    else monsters.push(mob);
  }
  if (game.level.difficulty === 'peaceful') return;
  for (const player of game.players) {
    if (!spawnsIn(player.dimension) || player.gameMode === 'spectator') continue;
    const cap = CAP.monsters * Math.min(1, player.view.chunks.size / CAP.chunks);
    const near = monsters.filter((mob) => distance(mob.position, player.position) <= RANGE.farthest);
    monsters.push(...spawnAround(player, cap - near.length));
  }
}

function spawnAround(player: Player, room: number): Entity[] {
  const { game, dimension, position, view } = player;
  const spawned: Entity[] = [];
  const isInView = (at: Position): boolean => view.chunks.has(chunkKey(...chunkOf(at)));
  const offset = (): number => below(2 * RANGE.farthest) - RANGE.farthest;
  let lightTests = 0;
  for (let tries = 0; tries < TRIES_A_SECOND && spawned.length < room && lightTests < LIGHT_TESTS_A_SECOND; tries++) {
    const [x, z] = [Math.floor(position.x) + offset(), Math.floor(position.z) + offset()];
    if (!isInView({ x, y: 0, z })) continue;
    // Any height up to the surface is as likely as another, which is why caves take up so much of the cap.
    const { minY } = dimension.terrain;
    let at: Position = { x, y: minY + below(surfaceIn(dimension.chunk(x >> 4, z >> 4), x, z) + 1 - minY), z };
    if (dimension.traits(at).isCube) continue;
    const type = MONSTERS[below(MONSTERS.length)] ?? 'zombie';
    for (let member = 0; member < PACK.size && spawned.length < room; member++) {
      const step = (): number => below(PACK.spread) - below(PACK.spread);
      at = plus(at, { x: step(), y: 0, z: step() });
      if (!isInView(at) || !hasRoom(player, type, at)) continue;
      lightTests++;
      if (isDarkEnough(dimension, at)) spawned.push(spawn(game, dimension, type, plus(at, { x: 0.5, y: 0, z: 0.5 })));
    }
  }
  return spawned;
}

function hasRoom({ game, dimension, position }: Player, type: string, at: Position): boolean {
  const floor = dimension.traits(beside(at, 'down'));
  if (!floor.isCube || floor.block.transparent || floor.name === 'bedrock' || dimension.traits(at).fluid) return false;
  if (distance(at, position) > RANGE.farthest) return false;
  if (game.players.some((other) => other.dimension === dimension && distance(other.position, at) < RANGE.nearest))
    return false;
  const kind = game.version.data.entitiesByName[type];
  const box = boxAround(plus(at, { x: 0.5, y: 0, z: 0.5 }), kind?.width ?? 1, kind?.height ?? 2);
  return obstaclesIn(dimension, box).length === 0;
}

/** From 1.18 any light of a block keeps monsters off, and the sky's must be at most a random level up to 7. */
function isDarkEnough(dimension: Dimension, at: Position): boolean {
  return daylight(dimension, at) <= below(8) && blockLight(dimension, at) === 0;
}
