import { itemsOf, numberOf, type Point, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import { elementsAt } from '../nbt/pick-fields.ts';
import { addCount, ITEM_FIELDS, type ItemCounts, itemsHeldBy } from './item-counts.ts';

/** A block entity or an entity that has items. */
export interface Holder extends Point {
  type: string;
  items: ItemCounts;
}

export interface ChunkContents {
  holders: Holder[];
  /** How many of each type of block entity, or of entity. */
  types: Map<string, number>;
}

/** A folder of region files has the blocks, or the entities. */
export type RegionKind = 'region' | 'entities';

/** A chunk that has not been saved since before 1.18 has its containers in `Level`. */
const LISTS = { region: [['block_entities'], ['Level', 'TileEntities']], entities: [['Entities']] };
const HOLDING = [...ITEM_FIELDS, 'equipment', 'Passengers'];
const PARSED = [...HOLDING, 'id', 'x', 'y', 'z', 'Pos'];

export function positionOfData(data: Tag): Point {
  const coordinate = (axis: string, index: number): number =>
    Math.floor(numberOf(tagAt(data, 'Pos', index) ?? tagAt(data, axis)) ?? 0);
  return { x: coordinate('x', 0), y: coordinate('y', 1), z: coordinate('z', 2) };
}

/** Undefined for a chunk with nothing but blocks. */
export async function contentsOf(nbt: Buffer, kind: RegionKind): Promise<ChunkContents | undefined> {
  const all = elementsAt(nbt, LISTS[kind]);
  if (all.length === 0) return undefined;
  const contents: ChunkContents = { holders: [], types: new Map() };
  const add = (data: Tag): void => {
    const [type, items] = [stringOf(tagAt(data, 'id')) ?? '', itemsHeldBy(data)];
    addCount(contents.types, type, 1);
    if (items.size > 0) contents.holders.push({ ...positionOfData(data), type, items });
    itemsOf(tagAt(data, 'Passengers')).forEach(add);
  };
  // Most are signs, beds and the like, which need only be counted.
  for (const element of all)
    if (element.hasAny(HOLDING)) add(await element.pick(PARSED));
    else addCount(contents.types, element.id, 1);
  return contents;
}
