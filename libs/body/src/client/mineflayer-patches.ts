import type { Bot } from 'mineflayer';
import type { Point } from '../geometry/point.ts';

const [START_SNEAKING, STOP_SNEAKING] = [0, 1];

/** From 1.21.3 mineflayer reports the sneak key only in `player_input`. Until 1.21.6 a server goes by `entity_action`. */
function mendSneaking(bot: Bot): void {
  const { version } = bot.registry;
  if (version['<']('1.21.3') || version['>=']('1.21.6')) return;
  const setControlState = bot.setControlState.bind(bot);
  bot.setControlState = (control, state) => {
    if (control === 'sneak' && state !== bot.getControlState('sneak')) {
      const actionId = state ? START_SNEAKING : STOP_SNEAKING;
      bot._client.write('entity_action', { entityId: bot.entity.id, actionId, jumpBoost: 0 });
    }
    setControlState(control, state);
  };
}

/** Corrections to mineflayer 4.39. */
export function patchMineflayer(bot: Bot): void {
  mendSneaking(bot);

  // The server's box is 0.6 by 1.8 as floats, a hair larger than mineflayer's. A bot that leans on a wall is then
  // inside it, and is set back at each step up. These are a little larger still, and exact in binary.
  Object.assign(bot.physics, { playerHalfWidth: 19_661 / 65_536, playerHeight: 117_965 / 65_536 });

  // From 1.21.9 velocity comes in blocks a tick, and mineflayer still divides it by 8,000: knockback would be lost.
  if (bot.registry.version['>=']('1.21.9')) {
    bot._client.on('entity_velocity', ({ entityId, velocity }: { entityId: number; velocity: Point }) => {
      if (entityId === bot.entity.id) bot.entity.velocity.set(velocity.x, velocity.y, velocity.z);
    });
  }

  // A smithing table has had a fourth slot since 1.20, which prismarine-windows lacks.
  bot._client.on('open_window', () => {
    const window = bot.currentWindow;
    if (window?.type !== 'minecraft:smithing' || window.inventoryStart !== 3) return;
    window.slots.push(null);
    Object.assign(window, { inventoryStart: 4, inventoryEnd: 40, hotbarStart: 31, craftingResultSlot: 3 });
  });

  // One velocity that is not a number would make the position one too, and mineflayer would stop its physics for good.
  const lastGood = bot.entity.position.clone();
  bot.on('physicsTick', () => {
    const { position, velocity } = bot.entity;
    if (Number.isFinite(position.x + position.y + position.z + velocity.x + velocity.y + velocity.z)) {
      lastGood.update(position);
    } else {
      position.update(lastGood);
      velocity.set(0, 0, 0);
    }
  });
}
