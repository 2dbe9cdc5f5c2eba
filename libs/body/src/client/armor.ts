import type { Client } from './client.ts';

export const WORN_SLOTS = { head: 5, chest: 6, legs: 7, feet: 8, off_hand: 45 } as const;
export type WornSlot = keyof typeof WORN_SLOTS;
export const PIECES: Record<string, WornSlot> = {
  helmet: 'head',
  chestplate: 'chest',
  leggings: 'legs',
  boots: 'feet',
};

export const slotOfArmor = (name: string): WornSlot | undefined => PIECES[name.split('_').at(-1) ?? ''];

/** About how much of a blow one piece takes off. */
export const PROTECTION: Record<string, number> = { leather: 0.07, iron: 0.15, diamond: 0.2, netherite: 0.2 };

/** The share of a blow that gets through what is worn. */
export function shareAfterArmor({ bot }: Client): number {
  const worn = bot.inventory.slots.slice(WORN_SLOTS.head, WORN_SLOTS.feet + 1).map((item) => item?.name ?? '');
  return worn.filter(slotOfArmor).reduce((left, name) => left - (PROTECTION[name.split('_')[0] ?? ''] ?? 0.1), 1);
}
