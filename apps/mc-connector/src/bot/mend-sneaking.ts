import type { Bot } from 'mineflayer';

const [START_SNEAKING, STOP_SNEAKING] = [0, 1];

/** From 1.21.3 mineflayer reports the sneak key only in `player_input`. Until 1.21.6 a server goes by `entity_action`. */
export function mendSneaking(bot: Bot): void {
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
