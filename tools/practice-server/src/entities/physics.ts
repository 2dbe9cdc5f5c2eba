import { fluidHeight } from '../blocks/fluids.ts';
import type { Fluid } from '../blocks/traits.ts';
import { blocksIn } from '../world/box.ts';
import { sweep } from '../world/collision.ts';
import { blockAt, plus } from '../world/position.ts';
import type { Entity } from './entity.ts';

export interface Motion {
  gravity: number;
  /** The part of its speed that is left after a tick in the air, and on the ground. */
  drag: number;
  grip: number;
}

const MAX_SPEED = 10;
const settled = (speed: number): number =>
  Math.abs(speed) < 0.003 ? 0 : Math.max(-MAX_SPEED, Math.min(MAX_SPEED, speed));

/** Moves an entity by its velocity for one tick. True if a wall stopped it. */
export function move(entity: Entity, { gravity, drag, grip }: Motion): boolean {
  const { velocity } = entity;
  const pull = entity.isMarked('NoGravity') ? 0 : gravity;
  const wanted = { x: settled(velocity.x), y: settled(velocity.y - pull), z: settled(velocity.z) };
  const made = sweep(entity.dimension, entity.box, wanted);
  if (made.x !== 0 || made.y !== 0 || made.z !== 0) entity.position = plus(entity.position, made);
  entity.onGround = wanted.y < 0 && made.y !== wanted.y;
  const kept = entity.onGround ? grip : drag;
  entity.velocity = {
    x: made.x === wanted.x ? settled(made.x * kept) : 0,
    y: made.y === wanted.y ? made.y * 0.98 : 0,
    z: made.z === wanted.z ? settled(made.z * kept) : 0,
  };
  return made.x !== wanted.x || made.z !== wanted.z;
}

export function isAtRest({ onGround, velocity }: Entity): boolean {
  return onGround && velocity.x === 0 && velocity.y === 0 && velocity.z === 0;
}

/** The names of the blocks that an entity is in. A fluid counts only where it reaches the entity. */
export function surroundings({ dimension, box }: Entity): string[] {
  return blocksIn(box).flatMap((at) => {
    const { fluid, name, isAir } = dimension.traits(at);
    if (fluid) return at.y + fluidHeight(dimension, at) > box[1] ? [fluid] : [];
    return isAir ? [] : [name];
  });
}

export function fluidAtEyes({ dimension, eyes }: Entity): Fluid | undefined {
  const at = blockAt(eyes);
  const { fluid } = dimension.traits(at);
  return fluid && at.y + fluidHeight(dimension, at) > eyes.y ? fluid : undefined;
}
