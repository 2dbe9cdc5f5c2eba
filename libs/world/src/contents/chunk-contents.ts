import { itemsOf, numberOf, type Point, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import { pickFields } from '../nbt/pick-fields.ts';
import { addCount, type ItemCounts, itemsHeldBy } from './item-counts.ts';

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

const FIELDS = { region: ['block_entities', 'Level'], entities: ['Entities'] };

export function positionOfData(data: Tag): Point {
  const coordinate = (axis: string, index: number): number =>
    Math.floor(numberOf(tagAt(data, 'Pos', index) ?? tagAt(data, axis)) ?? 0);
  return { x: coordinate('x', 0), y: coordinate('y', 1), z: coordinate('z', 2) };
}

/** Undefined for a chunk with nothing but blocks. */
export async function contentsOf(nbt: Buffer, kind: RegionKind): Promise<ChunkContents | undefined> {
  const root = await pickFields(nbt, FIELDS[kind]);
  // A chunk that has not been saved since before 1.18 has its containers in `Level`.
  const all = itemsOf(tagAt(root, FIELDS[kind][0] ?? '') ?? tagAt(root, 'Level', 'TileEntities'));
  if (all.length === 0) return undefined;
  const contents: ChunkContents = { holders: [], types: new Map() };
  const add = (data: Tag): void => {
    const [type, items] = [stringOf(tagAt(data, 'id')) ?? '', itemsHeldBy(data)];
    addCount(contents.types, type, 1);
    if (items.size > 0) contents.holders.push({ ...positionOfData(data), type, items });
    itemsOf(tagAt(data, 'Passengers')).forEach(add);
  };
  all.forEach(add);
  return contents;
}
