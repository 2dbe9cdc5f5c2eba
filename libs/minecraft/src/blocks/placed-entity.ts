import { type CompoundTag, itemsOf, numberOf, type Tag, tagAt } from '../snbt/tag.ts';
import { addPoints, type Point } from './box.ts';
import { type Orientation, orientPoint, orientState } from './rotation.ts';

/** An entity that is part of a build. */
export interface PlacedEntity {
  /** With its namespace. */
  id: string;
  /** With its fractions. For a painting, the middle of the picture. */
  at: Point;
  data: CompoundTag;
}

/** As the game numbers an item frame's `Facing`, and a painting's `facing`. */
const FACINGS = {
  Facing: ['down', 'up', 'north', 'south', 'west', 'east'],
  facing: ['south', 'west', 'north', 'east'],
};
const HALF = { x: 0.5, y: 0, z: 0.5 };

export const hangsOnBlock = (id: string): boolean => /^minecraft:(?:(?:glow_)?item_frame|painting)$/.test(id);

/** Those that stay where they are put, and so can be built with and taken back. */
export const DECORATIONS = [
  ...['item_frame', 'glow_item_frame', 'painting', 'armor_stand'],
  ...['block_display', 'item_display', 'text_display'],
].map((name) => `minecraft:${name}`);

/** The block that it is in. A painting of even width or height has its middle half a block up, and to its own left. */
export function cellOfEntity({ id, at, data }: PlacedEntity): Point {
  if (id !== 'minecraft:painting') return { x: Math.floor(at.x), y: Math.floor(at.y), z: Math.floor(at.z) };
  const turns = (numberOf(tagAt(data, 'facing')) ?? 0) & 3;
  const [x = 0, z = 0] =
    [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ][turns] ?? [];
  return { x: Math.floor(at.x - x / 4), y: Math.floor(at.y - 1 / 4), z: Math.floor(at.z - z / 4) };
}

/** As `Structure.placed` moves blocks. */
export function orientEntity({ id, at, data }: PlacedEntity, orientation: Orientation, origin: Point): PlacedEntity {
  const { rotation = 0, mirror } = orientation;
  if (rotation === 0 && !mirror) return { id, at: addPoints(at, origin), data };
  const entries = new Map(data.entries);
  for (const [key, sides] of hangsOnBlock(id) ? Object.entries(FACINGS) : []) {
    const facing = sides[numberOf(entries.get(key)) ?? -1];
    const turned = facing && orientState({ id, properties: { facing } }, orientation).properties.facing;
    if (turned) entries.set(key, { type: 'byte', value: sides.indexOf(turned) });
  }
  const [yaw = 0, pitch = 0] = itemsOf(entries.get('Rotation')).map(numberOf);
  const mirrored = mirror === 'x' ? -yaw : mirror === 'z' ? 180 - yaw : yaw;
  const angles = [(((mirrored + rotation) % 360) + 360) % 360, pitch];
  entries.set('Rotation', { type: 'list', items: angles.map((value): Tag => ({ type: 'float', value })) });
  const turned = orientPoint({ x: at.x - HALF.x, y: at.y, z: at.z - HALF.z }, orientation);
  return { id, at: addPoints(addPoints(turned, HALF), origin), data: { type: 'compound', entries } };
}
