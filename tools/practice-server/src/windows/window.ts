import { Entity } from '../entities/entity.ts';
import type { Inventory } from '../items/inventory.ts';
import { canStack, type ItemStack } from '../items/item-stack.ts';
import type { Connection } from '../network/connection.ts';
import { type WireItem, wireItem } from '../network/item-packets.ts';
import type { Menu } from './menu.ts';

/** What a client is taken to show in a slot. `wrong` is something that the server does not have there. */
type RemoteStack = ItemStack | undefined | 'wrong';

function agrees(remote: RemoteStack, stack: ItemStack | undefined): boolean {
  if (remote === stack) return true;
  return remote !== 'wrong' && !!remote && !!stack && remote.count === stack.count && canStack(remote, stack);
}

/** What a window needs of the player who has it open. */
export interface WindowUser extends Entity {
  readonly connection: Connection;
  readonly inventory: Inventory;
  readonly window: Window;
  readonly gameMode: string;
  give(stack: ItemStack): void;
}

/** An open menu, and the client's copy of it. As in the game, only differences are sent, each with a new state id. */
export class Window {
  stateId = 0;
  /** The slots that the pointer has been dragged over, while it is. */
  drag: { kind: number; slots: Set<number> } | undefined;
  private remoteSlots: RemoteStack[] = [];
  private remoteCarried: RemoteStack;
  private remoteProperties: number[] = [];

  constructor(
    readonly player: WindowUser,
    readonly id: number,
    readonly menu: Menu,
    /** Whether its block is still there and near. */
    readonly isValid: () => boolean = () => true,
  ) {}

  sendAll(): void {
    const { connection, inventory, game } = this.player;
    const stacks = this.menu.slots.map((slot) => slot.get());
    [this.remoteSlots, this.remoteCarried, this.remoteProperties] = [stacks, inventory.carried, []];
    connection.send('window_items', {
      ...this.nextState(),
      items: stacks.map((stack) => wireItem(stack, game.version)),
      carriedItem: wireItem(inventory.carried, game.version),
    });
    this.sendChanges();
  }

  sendChanges(): void {
    const { connection, inventory, game } = this.player;
    this.menu.slots.forEach((slot, index) => {
      if (!agrees(this.remoteSlots[index], slot.get())) this.sendSlot(index);
    });
    if (!agrees(this.remoteCarried, inventory.carried)) {
      this.remoteCarried = inventory.carried;
      const item = wireItem(inventory.carried, game.version);
      if (game.version.atLeast('1.21.2')) connection.send('set_cursor_item', { contents: item });
      else connection.send('set_slot', { ...this.nextState(), windowId: -1, slot: -1, item });
    }
    this.menu.properties?.().forEach((value, property) => {
      if (this.remoteProperties[property] !== value)
        connection.send('craft_progress_bar', { windowId: this.id, property, value });
      this.remoteProperties[property] = value;
    });
  }

  sendSlot(slot: number): void {
    const stack = (this.remoteSlots[slot] = this.menu.slots[slot]?.get());
    this.player.connection.send('set_slot', {
      ...this.nextState(),
      slot,
      item: wireItem(stack, this.player.game.version),
    });
  }

  /** Takes in what a client says that its click did. Only the item and the count are compared. */
  setRemote(changed: { location: number; item?: WireItem }[], carried: WireItem | undefined): void {
    const { inventory, game } = this.player;
    const remote = (claim: WireItem | undefined, stack: ItemStack | undefined): RemoteStack => {
      if (!claim?.itemCount) return undefined;
      return claim.itemCount === stack?.count && game.version.data.items[claim.itemId ?? 0]?.name === stack.name
        ? stack
        : 'wrong';
    };
    for (const { location, item } of changed) {
      const slot = this.menu.slots[location];
      if (slot) this.remoteSlots[location] = remote(item, slot.get());
    }
    this.remoteCarried = remote(carried, inventory.carried);
  }

  /** A client carries the player's own slots over from a window that closes. */
  inherit(closed: Window): void {
    const from = closed.menu.playerStart;
    this.remoteSlots.splice(this.menu.playerStart, 36, ...closed.remoteSlots.slice(from, from + 36));
  }

  private nextState(): { windowId: number; stateId: number } {
    this.stateId = (this.stateId + 1) & 0x7fff;
    return { windowId: this.id, stateId: this.stateId };
  }
}
