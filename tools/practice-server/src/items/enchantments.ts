import { shortId } from '../game/version.ts';
import { child, elementsOf, numberOf, stringOf } from '../nbt/tag.ts';
import type { ItemStack } from './item-stack.ts';

/** 0 if the item lacks it. Reads the form of every version. */
export function enchantmentLevel(stack: ItemStack | undefined, name: string): number {
  const component = child(stack?.data, 'minecraft:enchantments');
  const listed = elementsOf(child(stack?.data, 'Enchantments')).find(
    (entry) => shortId(stringOf(child(entry, 'id')) ?? '') === name,
  );
  return numberOf(child(child(component, 'levels') ?? component, `minecraft:${name}`) ?? child(listed, 'lvl')) ?? 0;
}
