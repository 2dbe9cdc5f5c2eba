import { type ItemStack, withCount } from '../items/item-stack.ts';
import { compound, short } from '../nbt/tag.ts';
import type { Dimension } from '../world/dimension.ts';
import { direction, plus, type Position, STILL } from '../world/position.ts';
import { Entity, type EntityHost } from './entity.ts';

const jitter = (reach: number): number => (Math.random() * 2 - 1) * reach;

export function dropItem(
  { game, dimension }: Pick<Entity, 'game' | 'dimension'>,
  position: Position,
  stack: ItemStack,
  pickupDelay = 10,
  velocity = STILL,
): void {
  const entity = new Entity(game, 'item', dimension, position);
  entity.item = stack;
  entity.velocity = velocity;
  entity.otherData = compound({ Health: short(5), Age: short(0), PickupDelay: short(pickupDelay) });
  game.entities.add(entity);
}

/** Drops an item from a block, with a small hop in any direction. */
export function scatter(game: EntityHost, dimension: Dimension, block: Position, stack: ItemStack): void {
  const at = plus(block, { x: 0.5 + jitter(0.25), y: 0.375 + jitter(0.25), z: 0.5 + jitter(0.25) });
  dropItem({ game, dimension }, at, stack, 10, { x: jitter(0.1), y: 0.2, z: jitter(0.1) });
}

/** Throws one item or the whole stack the way that the player looks, and returns what is left. */
export function toss(player: Entity, stack: ItemStack | undefined, whole: boolean): ItemStack | undefined {
  if (!stack) return undefined;
  const count = whole ? stack.count : 1;
  const ahead = direction(player.rotation);
  const velocity = {
    x: ahead.x * 0.3 + jitter(0.014),
    y: ahead.y * 0.3 + 0.1 + jitter(0.05) + jitter(0.05),
    z: ahead.z * 0.3 + jitter(0.014),
  };
  dropItem(player, { ...player.eyes, y: player.eyes.y - 0.3 }, { ...stack, count }, 40, velocity);
  return withCount(stack, stack.count - count);
}
