import { itemsOf, normaliseId, numberOf, stringOf, type Tag, tagAt } from '@lodewright/minecraft';

export interface Enchantment {
  id: string;
  level: number;
}

/** A list in `tag` until 1.20.4, then a component with `levels`, and from 1.21.5 the component itself. Books too. */
export function enchantmentsOf(item: Tag | undefined): Enchantment[] {
  const listed = ['Enchantments', 'StoredEnchantments']
    .flatMap((key) => itemsOf(tagAt(item, 'tag', key)))
    .map((entry) => [stringOf(tagAt(entry, 'id')) ?? '', tagAt(entry, 'lvl')] as const);
  const mapped = ['minecraft:enchantments', 'minecraft:stored_enchantments'].flatMap((key) => {
    const levels = tagAt(item, 'components', key, 'levels') ?? tagAt(item, 'components', key);
    return levels?.type === 'compound' ? [...levels.entries] : [];
  });
  return [...listed, ...mapped].flatMap(([id, level]) =>
    id === '' || id === 'show_in_tooltip' ? [] : { id: normaliseId(id) ?? id, level: numberOf(level) ?? 1 },
  );
}

/** The stacks in a shulker box or a bundle. */
export function contentsOf(item: Tag | undefined): (Tag | undefined)[] {
  return [
    ...itemsOf(tagAt(item, 'components', 'minecraft:container')).map((slot) => tagAt(slot, 'item')),
    ...itemsOf(tagAt(item, 'components', 'minecraft:bundle_contents')),
    ...itemsOf(tagAt(item, 'tag', 'BlockEntityTag', 'Items') ?? tagAt(item, 'tag', 'Items')),
  ];
}
