import type { Version } from '../game/version.ts';
import { canStack, type ItemStack, maxStackSize } from './item-stack.ts';

export const range = (from: number, length: number): number[] => Array.from({ length }, (_, i) => from + i);

/** Slots are numbered as in the player's own window. */
export const HOTBAR = range(36, 9);
export const BACKPACK = range(9, 27);
export const EQUIPMENT = { head: 5, chest: 6, legs: 7, feet: 8, offhand: 45 };
export const WINDOW_SIZE = 46;

export class Inventory {
  readonly slots = new Array<ItemStack | undefined>(WINDOW_SIZE).fill(undefined);
  /** The stack on the mouse pointer. */
  carried: ItemStack | undefined;
  /** 0 to 8. */
  selected = 0;

  constructor(private readonly version: Version) {}

  get heldSlot(): number {
    return 36 + this.selected;
  }

  get held(): ItemStack | undefined {
    return this.slots[this.heldSlot];
  }

  /** Tops up matching stacks, those in the hands first, and then fills empty slots. Returns how many did not fit. */
  add(stack: ItemStack, slots = [...HOTBAR, ...BACKPACK]): number {
    const hands = [this.heldSlot, EQUIPMENT.offhand];
    const limit = maxStackSize(stack, this.version);
    let left = stack.count;
    const occupiedFirst = [
      ...[...hands, ...slots].filter((slot) => this.slots[slot]),
      ...slots.filter((slot) => !this.slots[slot]),
    ];
    for (const slot of occupiedFirst) {
      const present = this.slots[slot];
      const moved = Math.min(left, limit - (present?.count ?? 0));
      if (moved <= 0 || (present && !canStack(present, stack))) continue;
      this.slots[slot] = { ...stack, count: (present?.count ?? 0) + moved };
      left -= moved;
    }
    return left;
  }
}
