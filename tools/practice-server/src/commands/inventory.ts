import { players } from '../arguments/entities.ts';
import { itemPredicate, itemStack } from '../arguments/items.ts';
import { integer } from '../arguments/primitives.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { playerOf } from '../dispatcher/source.ts';
import { BACKPACK, EQUIPMENT, HOTBAR } from '../items/inventory.ts';
import { itemLabel, type ItemStack, maxStackSize, withCount } from '../items/item-stack.ts';
import type { Player } from '../players/player.ts';
import { CommandError } from '../syntax/command-error.ts';
import { translate } from '../text/text.ts';

const MAX_STACKS = 100;
const CRAFTING_GRID = [1, 2, 3, 4];
const targets = players('targets');
const count = integer('count', 1);
const maxCount = integer('maxCount', 0);

export function addInventoryCommands(tree: CommandTree): void {
  const { version } = tree;

  tree.add(['give', targets, itemStack, OPTIONAL, count], (call) => {
    const [recipients, item, amount] = [call.get(targets), call.get(itemStack), call.optional(count) ?? 1];
    const [label, stackSize] = [itemLabel(item, version), maxStackSize(item, version)];
    if (amount > stackSize * MAX_STACKS) {
      // The game sends this failure itself, so a fork does not swallow it.
      call.source.output({
        text: '',
        color: 'red',
        extra: [translate('commands.give.failed.toomanyitems', stackSize * MAX_STACKS, label)],
      });
      return 0;
    }
    for (const player of item.name === 'air' ? [] : recipients) {
      for (let left = amount; left > 0; left -= stackSize) player.give({ ...item, count: Math.min(left, stackSize) });
      player.window.sendChanges();
    }
    // For several players the game uses the wording for one, with their number in place of the name.
    const [only] = recipients;
    call.report(
      'commands.give.success.single',
      amount,
      label,
      only && recipients.length === 1 ? only.displayName : recipients.length,
    );
    return recipients.length;
  });

  tree.add(['clear', OPTIONAL, targets, OPTIONAL, itemPredicate, OPTIONAL, maxCount], (call) => {
    const owners = call.optional(targets) ?? [playerOf(call.source)];
    const [test, limit] = [call.optional(itemPredicate) ?? (() => true), call.optional(maxCount) ?? Infinity];
    const total = owners.reduce((sum, player) => sum + clear(player, test, limit), 0);
    const only = owners.length === 1 ? owners[0] : undefined;
    if (total === 0)
      throw new CommandError(`clear.failed.${only ? 'single' : 'multiple'}`, only?.name ?? owners.length);
    call.reportOn(owners, `commands.clear.${limit === 0 ? 'test' : 'success'}`, (who) => [total, who]);
    return total;
  });
}

/** A limit of 0 counts the items and takes none. */
function clear(player: Player, test: (stack: ItemStack) => boolean, limit: number): number {
  const { slots } = player.inventory;
  let total = 0;
  for (const slot of [...HOTBAR, ...BACKPACK, ...Object.values(EQUIPMENT), ...CRAFTING_GRID]) {
    const stack = slots[slot];
    if (!stack || !test(stack)) continue;
    const taken = Math.min(stack.count, limit - total);
    if (taken > 0) slots[slot] = withCount(stack, stack.count - taken);
    total += limit === 0 ? stack.count : taken;
  }
  player.window.sendChanges();
  return total;
}
