import type { Body } from '../body/body.ts';
import { entitiesNear, type Entity, isHostile, isMob } from '../client/entities.ts';
import { rateOf, weaponOf } from '../client/weapons.ts';
import { distance, type Point } from '../geometry/point.ts';
import { firstBlockOn } from '../terrain/sight.ts';
import type { Task } from '../timing/task.ts';
import { holdItem, putAwayTool } from './inventory.ts';

/** From the eyes to the nearest point of the other's box. */
const MELEE_REACH = 3;
/** A sword also hits what is within a block of its target, to either side or corner. */
const SWEEP = 1.5;

/** The best weapon. That is no sword where its sweep would catch a player, an animal, or a monster that is off limits. */
export async function drawWeapon(body: Body, task: Task, target: Entity): Promise<void> {
  const isInSweep = (other: Entity): boolean =>
    other !== target &&
    distance(other.position, target.position) <= SWEEP + (other.width + target.width) / 2 &&
    (other.type === 'player' || (isMob(body, other) && (!isHostile(body, other) || body.threats.isOffLimits(other))));
  const sweeps = entitiesNear(body, MELEE_REACH + 1, isInSweep).length > 0;
  const [best] = body.bot.inventory
    .items()
    .filter(({ name }) => !(sweeps && name.endsWith('_sword')))
    .sort((a, b) => rateOf(b.name) - rateOf(a.name));
  await (best && rateOf(best.name) > rateOf(undefined) ? holdItem(body, task, best) : putAwayTool(body, task));
}

function nearestPointOf({ position, width, height }: Entity, eyes: Point): Point {
  const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
  const across = (axis: 'x' | 'z'): number => clamp(eyes[axis], position[axis] - width / 2, position[axis] + width / 2);
  return { x: across('x'), y: clamp(eyes.y, position.y, position.y + height), z: across('z') };
}

export function canHit({ eyes, terrain }: Body, entity: Entity): boolean {
  const spot = nearestPointOf(entity, eyes);
  return (
    distance(eyes, spot) <= MELEE_REACH &&
    !firstBlockOn(terrain, eyes, { ...spot, y: Math.max(spot.y, entity.position.y + 0.1) })
  );
}

/** One blow, and the wait for the next. `until` ends the wait early. */
export async function strike(body: Body, task: Task, entity: Entity, until = (): boolean => false): Promise<void> {
  const aim = (): void => body.face(entity.position.offset(0, entity.height * 0.7, 0));
  aim();
  await task.tick();
  if (!entity.isValid) return;
  body.bot.attack(entity);
  await task.until(() => (aim(), until()), weaponOf(body.bot.heldItem?.name).cooldownMs - 50);
}
