import { itemsOf, numberOf, stringOf, type Tag, tagAt } from '@lodewright/minecraft';

/** By the item's id. */
export type ItemCounts = Map<string, number>;

/** Bundles can hold bundles, and commands can nest anything. */
const MAX_NESTING = 16;

/** Where players, blocks and entities keep a list of stacks, and where they keep one. */
const LISTS = ['Items', 'Inventory', 'ArmorItems', 'HandItems'];
const SINGLES = ['Item', 'item', 'RecordItem', 'Book', 'SaddleItem', 'ArmorItem', 'body_armor_item'];
export const ITEM_FIELDS = [...LISTS, ...SINGLES];

/** These only show an item, or have one that nobody has dug up yet. */
const HOLDS_NOTHING = /^minecraft:(item_display|brushable_block|ominous_item_spawner)$/;

/** A shulker box's or a bundle's stacks: components from 1.20.5, and in `tag` before. */
function stacksInside(stack: Tag): Tag[] {
  return [
    ...itemsOf(tagAt(stack, 'components', 'minecraft:container')).flatMap((slot) => tagAt(slot, 'item') ?? []),
    ...itemsOf(tagAt(stack, 'components', 'minecraft:bundle_contents')),
    ...itemsOf(tagAt(stack, 'tag', 'BlockEntityTag', 'Items')),
    ...itemsOf(tagAt(stack, 'tag', 'Items')),
  ];
}

export function addCount(counts: Map<string, number>, id: string, count: number): void {
  counts.set(id, (counts.get(id) ?? 0) + count);
}

/** With all that is packed inside them. */
export function countStacks(stacks: readonly Tag[]): ItemCounts {
  const counts: ItemCounts = new Map();
  const add = (stack: Tag, copies: number, depth: number): void => {
    // Data packs write a stack of one as a bare id from 26.1, so a saved one is taken in that form too.
    const id = stringOf(stack) ?? stringOf(tagAt(stack, 'id'));
    const count = copies * (numberOf(tagAt(stack, 'count') ?? tagAt(stack, 'Count')) ?? 1);
    if (id === undefined || id === 'minecraft:air' || count <= 0) return;
    addCount(counts, id, count);
    if (depth < MAX_NESTING) for (const inner of stacksInside(stack)) add(inner, count, depth + 1);
  };
  for (const stack of stacks) add(stack, 1, 0);
  return counts;
}

/** What a player, a block entity or an entity holds and wears. A player's ender chest is apart. */
export function itemsHeldBy(data: Tag | undefined): ItemCounts {
  if (data?.type !== 'compound' || HOLDS_NOTHING.test(stringOf(tagAt(data, 'id')) ?? '')) return new Map();
  const equipment = data.entries.get('equipment');
  return countStacks([
    ...LISTS.flatMap((key) => itemsOf(data.entries.get(key))),
    ...SINGLES.flatMap((key) => data.entries.get(key) ?? []),
    ...(equipment?.type === 'compound' ? equipment.entries.values() : []),
  ]);
}

/** What the first has more of than the second. */
export function surplusOf(counts: ReadonlyMap<string, number>, other: ReadonlyMap<string, number>): ItemCounts {
  const surplus = [...counts].map(([id, count]) => [id, count - (other.get(id) ?? 0)] as const);
  return new Map(surplus.filter(([, count]) => count > 0));
}
