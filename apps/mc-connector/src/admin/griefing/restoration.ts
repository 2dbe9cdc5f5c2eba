import {
  AIR,
  type BlockState,
  type CompoundTag,
  isMade,
  itemsOf,
  numberOf,
  printSnbt,
  type Tag,
  tagAt,
} from '@lodewright/minecraft';
import { addCount, ITEM_FIELDS, type ItemCounts, itemsHeldBy, ownData, surplusOf } from '@lodewright/world';
import { isDeepStrictEqual } from 'node:util';
import { PASSING_FIELDS } from '../../operator/undo/natural-changes.ts';
import { isFlowing, isNatural, MACHINES } from './nature.ts';
import { type SavedBox, stateAt } from './saved-box.ts';

export interface Restoration {
  /** What to set, by the cell's index. Data is as the snapshot's `dataVersion` has it. */
  cells: Map<number, { state: BlockState; dataVersion?: number }>;
  /** The containers that have nothing now that they did not have then. */
  refilled: Set<number>;
  /** What the box's containers gain. */
  copied: ItemCounts;
}

function without(data: CompoundTag | undefined, fields: Iterable<string>): CompoundTag | undefined {
  const entries = new Map(data?.entries);
  for (const field of fields) entries.delete(field);
  return entries.size > 0 ? { type: 'compound', entries } : undefined;
}

/** By all that tells one stack from another, so that an enchanted sword is not taken for a plain one. */
function stacksIn(data: Tag | undefined): Map<string, number> {
  const stacks = new Map<string, number>();
  for (const stack of ITEM_FIELDS.flatMap((field) => tagAt(data, field) ?? []).flatMap((tag) =>
    'items' in tag ? itemsOf(tag) : tag,
  )) {
    const kind = stack.type === 'compound' ? without(stack, ['Slot', 'count', 'Count']) : undefined;
    if (kind) addCount(stacks, printSnbt(kind), numberOf(tagAt(stack, 'count') ?? tagAt(stack, 'Count')) ?? 1);
  }
  return stacks;
}

/** Whether a block that still stands has lost items or had its text changed. A machine or a loot chest does so in use. */
function isTamperedWith({ id }: BlockState, old: Tag | undefined, now: Tag | undefined, withItems: boolean): boolean {
  if (id.endsWith('_sign'))
    return !['front_text', 'back_text'].every((side) => isDeepStrictEqual(tagAt(old, side), tagAt(now, side)));
  return (
    withItems && !MACHINES.test(id) && !tagAt(old, 'LootTable') && !isDeepStrictEqual(stacksIn(old), stacksIn(now))
  );
}

/** What puts a box back. Crops keep their growth, doors stay open, and copper keeps its patina. */
export function restorationOf(before: SavedBox, after: SavedBox, withItems: boolean): Restoration {
  const cells: Restoration['cells'] = new Map();
  const refilled = new Set<number>();
  const [gained, lost] = [new Map<string, number>(), new Map<string, number>()];
  const verdicts = new Map<number, boolean>();

  before.blocks.cells.forEach((cell, index) => {
    const [old, now] = [stateAt(before, index), stateAt(after, index)];
    if (!old || !now) return;
    const pair = cell * 65_536 + (after.blocks.cells[index] ?? 0);
    // Water and lava find their own way again from their sources.
    const wanted = isFlowing(old) ? AIR : old;
    if (!verdicts.has(pair)) {
      const isLandChanged = old.id !== now.id && wanted.id !== now.id && !isMade(now.id, now.properties);
      verdicts.set(pair, isLandChanged || !isNatural(old, now));
    }
    const [saved, present] = [before.blockEntities.get(index), after.blockEntities.get(index)?.data];
    if (!verdicts.get(pair) && !(saved && isTamperedWith(old, saved.data, present, withItems))) return;

    const data = without(ownData(saved?.data), [
      ...PASSING_FIELDS,
      ...(withItems ? [] : [...ITEM_FIELDS, 'LootTable']),
    ]);
    cells.set(index, data ? { state: { ...wanted, data }, dataVersion: saved?.dataVersion } : { state: wanted });
    if (present && surplusOf(stacksIn(present), stacksIn(data)).size === 0) refilled.add(index);
    for (const [id, count] of itemsHeldBy(data)) addCount(gained, id, count);
    for (const [id, count] of itemsHeldBy(present)) addCount(lost, id, count);
  });
  return { cells, refilled, copied: surplusOf(gained, lost) };
}
