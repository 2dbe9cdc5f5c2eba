import type { Version } from '../game/version.ts';
import { child, compound, int, mergeInto, numberOf } from '../nbt/tag.ts';
import { enchantmentLevel } from './enchantments.ts';
import type { ItemStack } from './item-stack.ts';

/** The item after some use, or nothing if that broke it. */
export function worn(stack: ItemStack, uses: number, version: Version): ItemStack | undefined {
  const { data } = stack;
  const limit = numberOf(child(data, 'minecraft:max_damage')) ?? version.data.itemsByName[stack.name]?.maxDurability;
  if (!limit || child(data, 'minecraft:unbreakable') || numberOf(child(data, 'Unbreakable'))) return stack;
  if (uses === 0 || Math.random() >= 1 / (enchantmentLevel(stack, 'unbreaking') + 1)) return stack;
  const key = version.atLeast('1.20.5') ? 'minecraft:damage' : 'Damage';
  const damage = (numberOf(child(data, key)) ?? 0) + uses;
  return damage >= limit
    ? undefined
    : { ...stack, data: mergeInto(structuredClone(data), compound({ [key]: int(damage) })) };
}
