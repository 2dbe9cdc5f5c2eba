import { enchantmentLevel } from './enchantments.ts';
import { EQUIPMENT, type Inventory } from './inventory.ts';

export const ARMOUR_SLOTS = [EQUIPMENT.head, EQUIPMENT.chest, EQUIPMENT.legs, EQUIPMENT.feet];
const WORN_AS = [
  /_helmet$|(?<!piston)_(head|skull)$|^carved_pumpkin$/,
  /_chestplate$|^elytra$/,
  /_leggings$/,
  /_boots$/,
];

/** Armour points from head to feet, and the toughness of each piece. */
const MATERIALS: Record<string, [number[], number]> = {
  leather: [[1, 3, 2, 1], 0],
  copper: [[2, 4, 3, 1], 0],
  golden: [[2, 5, 3, 1], 0],
  chainmail: [[2, 5, 4, 1], 0],
  iron: [[2, 6, 5, 2], 0],
  turtle: [[2], 0],
  diamond: [[3, 8, 6, 3], 2],
  netherite: [[3, 8, 6, 3], 3],
};

export function armourSlotOf(item: string): number | undefined {
  return ARMOUR_SLOTS[WORN_AS.findIndex((pattern) => pattern.test(item))];
}

export function defenceOf({ slots }: Inventory): { points: number; toughness: number } {
  const total = { points: 0, toughness: 0 };
  ARMOUR_SLOTS.forEach((slot, piece) => {
    const [points, toughness = 0] = MATERIALS[slots[slot]?.name.split('_')[0] ?? ''] ?? [];
    total.points += points?.[piece] ?? 0;
    total.toughness += toughness;
  });
  return total;
}

/** The levels of an enchantment on all that is worn. */
export function wornLevels({ slots }: Inventory, enchantment: string): number {
  return ARMOUR_SLOTS.reduce((sum, slot) => sum + enchantmentLevel(slots[slot], enchantment), 0);
}
