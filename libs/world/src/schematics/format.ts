import {
  type BlockState,
  BlueprintError,
  boxHolds,
  cellOfEntity,
  type CompoundTag,
  itemsOf,
  numberOf,
  type Point,
  stringOf,
  Structure,
  type Tag,
  tagAt,
} from '@lodewright/minecraft';
import { blockEntityOf } from '../blocks/block-entities.ts';
import { compound, double, fieldsOf, int, list, omit, string } from '../nbt/tags.ts';
import type { Losses } from '../upgrades/losses.ts';
import { entityName, withNamespace } from '../upgrades/versions.ts';

/** What a file holds. */
export interface Contents {
  structure: Structure;
  /** The game's number for the version that saved it. */
  dataVersion: number;
}

export interface Format {
  name: string;
  matches(root: Tag): boolean;
  /** With its lowest corner at 0, 0, 0. Throws a BlueprintError. */
  read(root: Tag, losses: Losses): Contents;
}

export const ZERO: Point = { x: 0, y: 0, z: 0 };
export const STRUCTURE_VOID: BlockState = { id: 'minecraft:structure_void', properties: {} };
const MAX_ENTITIES = 10_000;

export const damaged = (how: string): BlueprintError => new BlueprintError(`it is damaged: ${how}`);

export function structureOfSize({ x, y, z }: Point): Structure {
  if (![x, y, z].every((side) => Number.isInteger(side) && side > 0)) throw new BlueprintError('it has no blocks');
  return new Structure({ min: ZERO, max: { x: x - 1, y: y - 1, z: z - 1 } });
}

/** `Width`, `Height` and `Length` are unsigned shorts. */
export function sizeIn(root: Tag | undefined): Point {
  const [x = 0, y = 0, z = 0] = ['Width', 'Height', 'Length'].map((key) => (numberOf(tagAt(root, key)) ?? 0) & 0xffff);
  return { x, y, z };
}

/** From a list of three, or from the fields `x`, `y` and `z`. What is missing is NaN, which lies in no box. */
export function pointIn(tag: Tag | undefined, prefix?: string): Point {
  const [x = NaN, y = NaN, z = NaN] = ['x', 'y', 'z'].map((axis, index) =>
    numberOf(tagAt(tag, tag?.type !== 'compound' ? index : prefix ? prefix + axis.toUpperCase() : axis)),
  );
  return { x, y, z };
}

export const pointFields = ({ x, y, z }: Point): Record<string, Tag> => ({ x: int(x), y: int(y), z: int(z) });
export const positionTag = ({ x, y, z }: Point): Tag => list([x, y, z].map(double));

/** What a cell holds for a block. A structure void leaves the world's block. */
export const cellFor = (structure: Structure, state: BlockState): number =>
  state.id === STRUCTURE_VOID.id ? 0 : structure.numberOf(state);

/** Stands for an index that the palette lacks. No server has it, so it is left out and named like any other such block. */
export const NOT_IN_PALETTE: BlockState = { id: 'not_in_palette', properties: {} };

/** `{Name, Properties}`, or from 26.3 `{id, properties}` or a bare id. */
export function stateIn(entry: Tag): BlockState {
  const id = stringOf(entry) ?? stringOf(tagAt(entry, 'Name') ?? tagAt(entry, 'id')) ?? 'unnamed';
  const given = fieldsOf(tagAt(entry, 'Properties') ?? tagAt(entry, 'properties'));
  return {
    id: withNamespace(id.toLowerCase()),
    properties: Object.fromEntries(given.map(([name, value]) => [name, stringOf(value) ?? String(numberOf(value))])),
  };
}

export function stateTag({ id, properties }: BlockState): Tag {
  const given = Object.entries(properties).map(([name, value]): [string, Tag] => [name, string(value)]);
  return compound({ Name: string(id), Properties: given.length > 0 ? compound(Object.fromEntries(given)) : undefined });
}

/** A block entity without the fields that say what and where it is. Undefined if it has no others. */
export function ownData(tag: Tag | undefined): CompoundTag | undefined {
  const data = omit(tag, ['Pos', 'Id', 'id', 'x', 'y', 'z', 'ContentVersion', 'keepPacked']);
  return data.entries.size > 0 ? data : undefined;
}

export function addBlockEntity(structure: Structure, at: Point, tag: Tag | undefined, losses: Losses): void {
  const [state, data] = [Object.values(at).every(Number.isInteger) ? structure.at(at) : undefined, ownData(tag)];
  if (state) return structure.set(at, { ...state, data });
  const id = stringOf(tagAt(tag, 'id') ?? tagAt(tag, 'Id')) ?? 'unnamed';
  if (data)
    losses.add({ id, why: "Its data lies outside the file's blocks, and was left out.", count: 1, at: cellOf(at) });
}

export function addEntity(structure: Structure, at: Point, tag: Tag | undefined, losses: Losses, given?: Tag): void {
  const id = stringOf(given ?? tagAt(tag, 'id') ?? tagAt(tag, 'Id')) ?? 'unnamed';
  const name = entityName(id);
  const entity = { id: name, at, data: omit(tag, ['id', 'Id', 'Pos']) };
  if (!boxHolds(structure.box, cellOfEntity(entity)) && !boxHolds(structure.box, cellOf(at, NaN)))
    return losses.add({ id: name, why: "It lies outside the file's box, and was left out.", count: 1, at: cellOf(at) });
  if (structure.entities.push(entity) > MAX_ENTITIES)
    throw new BlueprintError('it has over 10,000 entities: save it in parts');
}

export function cellOf(point: Point, otherwise = 0): Point {
  const [x = 0, y = 0, z = 0] = [point.x, point.y, point.z].map((value) =>
    Number.isFinite(value) ? Math.floor(value) : otherwise,
  );
  return { x, y, z };
}

/** For a writer: the palette without data, each cell's place in it, and the block entities, counted from the lowest corner. */
export function flatten(structure: Structure): {
  palette: BlockState[];
  indices: Uint16Array;
  blockEntities: { at: Point; id: string; data: CompoundTag }[];
} {
  const plain = new Structure({ min: ZERO, max: ZERO });
  // Litematica takes the first entry for air, whatever it says.
  plain.numberOf({ id: 'minecraft:air', properties: {} });
  const used = new Set(structure.cells);
  const numbers = [STRUCTURE_VOID, ...structure.palette].map(({ id, properties }, cell) =>
    used.has(cell) ? plain.numberOf({ id, properties }) - 1 : 0,
  );
  const blockEntities: ReturnType<typeof flatten>['blockEntities'] = [];
  const { min } = structure.box;
  const indices = structure.cells.map((cell, index) => {
    const { id = '', data } = structure.palette[cell - 1] ?? {};
    if (data) {
      const { x, y, z } = structure.pointOf(index);
      blockEntities.push({ at: { x: x - min.x, y: y - min.y, z: z - min.z }, id: blockEntityOf(id) ?? id, data });
    }
    return numbers[cell] ?? 0;
  });
  return { palette: plain.palette, indices, blockEntities };
}

export const listIn = (tag: Tag | undefined, ...keys: string[]): readonly Tag[] =>
  keys.flatMap((key) => itemsOf(tagAt(tag, key)));
