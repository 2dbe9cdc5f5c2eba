import type { Body } from '../body/body.ts';
import type { Task } from '../timing/task.ts';
import type { Item } from './inventory.ts';
import { click, pickUp } from './windows.ts';

export const WORN_SLOTS = { head: 5, chest: 6, legs: 7, feet: 8, off_hand: 45 } as const;
export type WornSlot = keyof typeof WORN_SLOTS;

const PIECES: Record<string, WornSlot> = { helmet: 'head', chestplate: 'chest', leggings: 'legs', boots: 'feet' };
const MATERIALS = ['leather', 'golden', 'copper', 'chainmail', 'turtle', 'iron', 'diamond', 'netherite'];

export const slotOfArmor = (name: string): WornSlot | undefined => PIECES[name.split('_').at(-1) ?? ''];
const strength = (name: string): number => MATERIALS.indexOf(name.split('_')[0] ?? '');

/** About how much of a blow one piece takes off. */
const PROTECTION: Record<string, number> = { leather: 0.07, iron: 0.15, diamond: 0.2, netherite: 0.2 };

/** The share of a blow that gets through what is worn. */
export function shareAfterArmor({ bot }: Body): number {
  const worn = bot.inventory.slots.slice(WORN_SLOTS.head, WORN_SLOTS.feet + 1).map((item) => item?.name ?? '');
  return worn.filter(slotOfArmor).reduce((left, name) => left - (PROTECTION[name.split('_')[0] ?? ''] ?? 0.1), 1);
}

/** A carried piece that is stronger than what is worn. Something worn that is no armour, such as an elytra, stays. */
export function betterArmor({ bot, reserved }: Body): Item | undefined {
  return bot.inventory
    .items()
    .sort((a, b) => strength(b.name) - strength(a.name))
    .find(({ name }) => {
      const slot = slotOfArmor(name);
      const worn = slot && bot.inventory.slots[WORN_SLOTS[slot]];
      return slot && !reserved[name] && (!worn || (slotOfArmor(worn.name) && strength(name) > strength(worn.name)));
    });
}

/** False if the server left the slot as it was. */
export async function wear(body: Body, task: Task, { name, slot: from }: Item, slot: WornSlot): Promise<boolean> {
  await click(body, task, [pickUp(from), pickUp(WORN_SLOTS[slot]), pickUp(from)]);
  return body.bot.inventory.slots[WORN_SLOTS[slot]]?.name === name;
}

/** Takes worn pieces of a kind off, so that they can be given or used. */
export async function takeOff(body: Body, task: Task, name: string): Promise<void> {
  for (const slot of Object.values(WORN_SLOTS)) {
    const free = body.bot.inventory.firstEmptyInventorySlot();
    if (body.bot.inventory.slots[slot]?.name === name && free !== null)
      await click(body, task, [pickUp(slot), pickUp(free)]);
  }
}
