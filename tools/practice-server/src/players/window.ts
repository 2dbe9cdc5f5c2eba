import { toss } from '../entities/dropped-items.ts';
import { BACKPACK, EQUIPMENT, HOTBAR, WINDOW_SIZE } from '../items/inventory.ts';
import { canStack, type ItemStack, maxStackSize, withCount } from '../items/item-stack.ts';
import { itemFromWire } from '../network/item-packets.ts';
import type { Player } from './player.ts';

const OUTSIDE = -999;
const [PICK_UP, QUICK_MOVE, SWAP, THROW] = [0, 1, 2, 4];
const OFFHAND_BUTTON = 40;

/** The player's own inventory window. */
export function handleWindow(player: Player): void {
  const { connection, inventory } = player;
  const isSlot = (slot: number): boolean => slot >= 1 && slot < WINDOW_SIZE;

  connection.on('held_item_slot', ({ slotId }) => {
    if (slotId >= 0 && slotId < HOTBAR.length) inventory.selected = slotId;
  });

  connection.on('set_creative_slot', ({ slot, item }) => {
    if (player.gameMode === 'creative' && isSlot(slot)) inventory.slots[slot] = itemFromWire(item, player.game.version);
    player.sendInventory(player.gameMode !== 'creative');
  });

  connection.on('window_click', ({ windowId, slot, mouseButton, mode }) => {
    if (windowId !== 0) return;
    const { slots } = inventory;
    const stack = slots[slot];
    if (slot === OUTSIDE && mode === PICK_UP) inventory.carried = toss(player, inventory.carried, mouseButton === 0);
    if (isSlot(slot)) {
      const other = mouseButton === OFFHAND_BUTTON ? EQUIPMENT.offhand : HOTBAR[mouseButton];
      if (mode === PICK_UP) click(player, slot, mouseButton === 0);
      if (mode === QUICK_MOVE && stack)
        slots[slot] = withCount(stack, inventory.add(stack, BACKPACK.includes(slot) ? HOTBAR : BACKPACK));
      if (mode === SWAP && other) [slots[slot], slots[other]] = [slots[other], stack];
      if (mode === THROW) slots[slot] = toss(player, stack, mouseButton === 1);
    }
    // The client has already shown what it expects, which this corrects where it was wrong.
    player.sendInventory(true);
  });

  connection.on('close_window', () => {
    const { carried } = inventory;
    inventory.carried = undefined;
    if (carried) player.give(carried);
  });
}

function click({ inventory, game }: Player, slot: number, left: boolean): void {
  const { carried, slots } = inventory;
  const stack = slots[slot];
  if (!carried) {
    if (!stack) return;
    const taken = left ? stack.count : Math.ceil(stack.count / 2);
    [inventory.carried, slots[slot]] = [withCount(stack, taken), withCount(stack, stack.count - taken)];
  } else if (stack && !canStack(stack, carried)) {
    [inventory.carried, slots[slot]] = [stack, carried];
  } else {
    const present = stack?.count ?? 0;
    const put = Math.min(left ? carried.count : 1, maxStackSize(carried, game.version) - present);
    [inventory.carried, slots[slot]] = [withCount(carried, carried.count - put), withCount(carried, present + put)];
  }
}
