import { trackFall } from '../combat/hazards.ts';
import type { Entity } from '../entities/entity.ts';
import { isAtRest, move } from '../entities/physics.ts';
import { blockAt, direction, plus, type Position, rotationTowards, scaled } from '../world/position.ts';
import type { Species } from './species.ts';

const GRAVITY = 0.08;
const JUMP = 0.42;
const CLIMB = 0.12;
const DEEPEST_DROP = 3;

/** One tick of a mob's movement. It heads straight for its goal, jumps at walls, and stops at cliffs and lava. */
export function walk(mob: Entity, species: Species, swimming: boolean, goal?: Position, haste = 1): void {
  // One that stands still only needs to notice now and then that the ground has gone.
  if (!goal && isAtRest(mob) && (mob.game.level.gameTime + mob.id) % 10 !== 0) return;
  let walking = false;
  if (goal && Math.hypot(goal.x - mob.position.x, goal.z - mob.position.z) > 0.6) {
    mob.rotation = { yaw: rotationTowards(mob.position, goal).yaw, pitch: 0 };
    const ahead = direction(mob.rotation);
    walking = !mob.onGround || isSafe(mob, blockAt(plus(mob.position, scaled(ahead, 0.7))));
    const push = mob.onGround && !swimming ? (species.speed * haste) ** 2 : 0.01;
    if (walking) mob.velocity = plus(mob.velocity, scaled(ahead, push));
  }
  if (swimming) mob.velocity = { ...mob.velocity, y: mob.velocity.y * 0.8 + 0.02 };
  if (species.flutters && mob.velocity.y < 0) mob.velocity = { ...mob.velocity, y: mob.velocity.y * 0.6 };

  const { y } = mob.position;
  const blocked = move(
    mob,
    swimming ? { gravity: 0, drag: 0.8, grip: 0.8 } : { gravity: GRAVITY, drag: 0.91, grip: 0.546 },
  );
  trackFall(mob, mob.position.y - y);
  if (blocked && walking && species.isSpider) {
    mob.velocity = { ...mob.velocity, y: CLIMB + GRAVITY };
    mob.fallDistance = 0;
  } else if (blocked && walking && (mob.onGround || swimming)) mob.velocity = { ...mob.velocity, y: JUMP + GRAVITY };
}

function isSafe({ dimension, isHostile }: Entity, step: Position): boolean {
  for (let down = 0; down <= DEEPEST_DROP + 1; down++) {
    const { fluid, boxes } = dimension.traits({ ...step, y: step.y - down });
    if (fluid) return fluid === 'water' && isHostile;
    if (boxes.length > 0) return true;
  }
  return false;
}
