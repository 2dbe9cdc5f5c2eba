import type { Bot } from 'mineflayer';

const PACK = { loaded: 0, accepted: 3 };
const MOVEMENT = new Set(['position', 'position_look', 'look', 'flying']);

/**
 * Paper holds a client until it has answered under the pack's own id. mineflayer's plugin sends zeros, so it must be
 * left out. Nothing is downloaded.
 */
export function answerResourcePacks({ _client: client }: Bot): void {
  const answer = ({ uuid }: { uuid?: string }): void => {
    for (const result of [PACK.accepted, PACK.loaded]) client.write('resource_pack_receive', { uuid, result });
  };
  client.on('add_resource_pack', answer);
  client.on('resource_pack_send', answer);
}

/** From 1.21.2 a client ends each tick with `tick_end`, which mineflayer omits. 26.3 kicks at two positions in one tick. */
export function sendTickEnds(bot: Bot): void {
  const client = bot._client;
  const write = client.write.bind(client);
  let isInTick = false;
  const endTick = (): void => {
    if (isInTick && String(client.state) === 'play' && bot.registry.version['>=']('1.21.2')) write('tick_end', {});
    isInTick = false;
  };
  // The answer to a teleport is sent between ticks, and so gets an end of its own.
  client.write = (name: string, fields: unknown): void => {
    write(name, fields);
    if (!MOVEMENT.has(name)) return;
    isInTick = true;
    endTick();
  };
  // The event comes before the tick's movement, if it has any.
  bot.on('physicsTick', () => {
    isInTick = true;
    queueMicrotask(endTick);
  });
}
