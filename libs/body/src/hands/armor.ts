import type { Body } from '../body/body.ts';
import { slotOfArmor, WORN_SLOTS, type WornSlot } from '../client/armor.ts';
import type { Item } from '../client/items.ts';
import type { Task } from '../timing/task.ts';
import { click, pickUp } from './windows.ts';

const MATERIALS = ['leather', 'golden', 'copper', 'chainmail', 'turtle', 'iron', 'diamond', 'netherite'];

const strength = (name: string): number => MATERIALS.indexOf(name.split('_')[0] ?? '');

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
