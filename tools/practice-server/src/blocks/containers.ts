import { itemFromTag, type ItemStack, itemToTag } from '../items/item-stack.ts';
import { child, type Compound, elementsOf, list, numberOf } from '../nbt/tag.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';

type Contents = (ItemStack | undefined)[];

/** The NBT is the truth. A command that changes it replaces the compound, and so leaves this copy behind. */
const parsed = new WeakMap<Compound, Contents>();
const MAX_SLOTS = 27;

/** What a block holds, by slot. */
export function contentsOf(dimension: Dimension, at: Position): Readonly<Contents> {
  const data = dimension.blockEntity(at);
  if (!data) return [];
  let contents = parsed.get(data);
  if (!contents) {
    contents = [];
    for (const tag of elementsOf(child(data, 'Items'))) {
      const slot = numberOf(child(tag, 'Slot')) ?? 0;
      if (slot >= 0 && slot < MAX_SLOTS) contents[slot] = itemFromTag(tag, dimension.game.version);
    }
    parsed.set(data, contents);
  }
  return contents;
}

export function store(dimension: Dimension, at: Position, slot: number, stack: ItemStack | undefined): void {
  const data = dimension.blockEntity(at);
  if (!data) return;
  const contents = [...contentsOf(dimension, at)];
  contents[slot] = stack;
  parsed.set(data, contents);
  const { version } = dimension.game;
  data.value.set('Items', list(contents.flatMap((each, i) => (each ? [itemToTag(each, version, i)] : []))));
  dimension.touch(at);
}
