import { addPoints, type BlockState, isAir, isSecondHalf, type PlacedBlock, supportOf } from '@lodewright/minecraft';
import type { Body } from '../body/body.ts';
import { FACES, type Point } from '../geometry/point.ts';
import type { Placement } from '../hands/placing.ts';
import type { Cell } from '../terrain/cell.ts';

/** One block of a blueprint, as somebody with only hands must make it. */
export interface PlannedBlock extends Point {
  name: string;
  properties: Readonly<Record<string, string>>;
  /** What to place. Air has none, and neither has the second half of a door or bed, which comes with the first. */
  item?: string;
  /** The block that it rests or hangs on. */
  support?: Point;
}

/** The states that follow from how a block is placed. The game sets the others. */
const CHOSEN = ['facing', 'axis', 'half', 'type'];
const SIDES = ['down', 'up', 'north', 'south', 'west', 'east'];
const SIDEWAYS = [2, 3, 4, 5];
/** These face the way that their placer looks. Most others face the placer. */
const FACES_AWAY = /_(door|bed|stairs|fence_gate)$|campfire$|^observer$/;

/** Blocks whose item has another name. Grass spreads over dirt by itself. */
const ITEMS: Record<string, string> = { redstone_wire: 'redstone', tripwire: 'string', grass_block: 'dirt' };
/** They have an item of their name, which does not place them in survival. */
const UNPLACEABLE = /^(wheat|farmland|dirt_path|light|barrier)$/;

/** Undefined for a block that no hand places. */
export function itemFor({ registry }: Body['bot'], { id }: BlockState): string | undefined {
  const name = id.replace(/^minecraft:/, '');
  const item = ITEMS[name] ?? name.replace(/(^|_)wall_(?=torch|sign|hanging_sign|banner|fan|head|skull)/, '$1');
  return Object.hasOwn(registry.itemsByName, item) && !UNPLACEABLE.test(item) ? item : undefined;
}

/** A double slab is two. */
export const amountOf = ({ properties }: PlannedBlock): number => (properties.type === 'double' ? 2 : 1);

export function plannedBlockOf({ bot }: Body, { block, x, y, z }: PlacedBlock): PlannedBlock {
  if (isAir(block)) return { x, y, z, name: 'air', properties: {} };
  const [at, name, item] = [{ x, y, z }, block.id.replace(/^minecraft:/, ''), itemFor(bot, block)];
  const step = supportOf(block);
  const { properties } = block;
  return {
    ...at,
    name,
    properties,
    item: isSecondHalf(block) ? undefined : item,
    support: step && addPoints(at, step),
  };
}

/** Grass grows over dirt, and dies under a block. */
const KINDS: Record<string, string> = { cave_air: 'air', void_air: 'air', grass_block: 'dirt' };
const kindOf = (name: string): string => KINDS[name] ?? name;

export const isRightBlock = (block: PlannedBlock, cell: Cell): boolean => kindOf(cell.name) === kindOf(block.name);

export function isExact(block: PlannedBlock, cell: Cell): boolean {
  const isAsAsked = (key: string): boolean =>
    !(key in block.properties && key in cell.properties) ||
    // Chests join up by themselves.
    (key === 'type' && block.name.endsWith('chest')) ||
    cell.properties[key] === block.properties[key];
  return isRightBlock(block, cell) && CHOSEN.every(isAsAsked);
}

/** Where to click and look for the block to get its states. */
export function placementOf(block: PlannedBlock, eyes: Point): Placement {
  const { name, support, properties } = block;
  const { facing = '', axis, half, type } = properties;
  const side = FACES[SIDES.indexOf(facing)];
  const far = FACES_AWAY.test(name) ? 10 : -10;
  const look = side && addPoints(eyes, { x: side.x * far, y: side.y * far, z: side.z * far });
  if (support) {
    const face = FACES.findIndex(
      ({ x, y, z }) => support.x + x === block.x && support.y + y === block.y && support.z + z === block.z,
    );
    return { faces: [face], look };
  }
  if (axis) return { faces: { x: [4, 5], z: [2, 3] }[axis] ?? [1, 0] };
  if (!/_(slab|stairs|trapdoor)$/.test(name)) return { look };
  const isTop = (half ?? type) === 'top';
  return { faces: [isTop ? 0 : 1, ...SIDEWAYS], height: isTop ? 0.75 : 0.25, look };
}
