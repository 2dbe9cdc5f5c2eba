import type { Version } from '../game/version.ts';
import { canStack, type ItemStack, maxStackSize, withCount } from '../items/item-stack.ts';
import type { Slot } from './menu.ts';

export function capacity(slot: Slot, stack: ItemStack, version: Version): number {
  return slot.accepts?.(stack) === false ? 0 : Math.min(slot.limit ?? Infinity, maxStackSize(stack, version));
}

/** Puts up to `most` of a stack in a slot, and returns the rest. */
export function put(slot: Slot, stack: ItemStack, most: number, version: Version): ItemStack | undefined {
  const present = slot.get();
  const held = present?.count ?? 0;
  const moved = Math.min(most, stack.count, capacity(slot, stack, version) - held);
  if (moved <= 0 || (present && !canStack(present, stack))) return stack;
  slot.set({ ...stack, count: held + moved });
  return withCount(stack, stack.count - moved);
}

export function take(slot: Slot, most: number): ItemStack | undefined {
  const stack = slot.get();
  if (!stack) return undefined;
  if (slot.consume) {
    slot.consume();
    return stack;
  }
  slot.set(withCount(stack, stack.count - most));
  return withCount(stack, Math.min(most, stack.count));
}

/** Tops up matching stacks, then uses one empty slot, and returns the rest. */
export function spread(slots: Slot[], stack: ItemStack, version: Version): ItemStack | undefined {
  let rest: ItemStack | undefined = stack;
  for (const slot of slots) if (rest && slot.get()) rest = put(slot, rest, Infinity, version);
  const empty = slots.find((slot) => !slot.get() && capacity(slot, stack, version) > 0);
  return rest && empty ? put(empty, rest, Infinity, version) : rest;
}
