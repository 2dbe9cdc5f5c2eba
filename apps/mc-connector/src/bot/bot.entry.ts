// The bot's own process, one for each stay on the server. The game's data and physics never weigh on the connector.
import { createBot } from 'mineflayer';
import type { BotReport, JoinOrder } from './bot-messages.ts';

const MAX_REASON_LENGTH = 2000;

function report(message: BotReport, then?: () => void): void {
  process.send?.(message, undefined, undefined, () => then?.());
}

function leave(reason: unknown): void {
  const text = reason instanceof Error ? reason.message : typeof reason === 'string' ? reason : JSON.stringify(reason);
  report({ type: 'left', reason: String(text).slice(0, MAX_REASON_LENGTH) }, () => process.exit(0));
}

function join(order: JoinOrder): void {
  const bot = createBot({
    ...order,
    viewDistance: 'tiny',
    hideErrors: true,
    logErrors: false,
    onMsaCode: ({ user_code, verification_uri }) => report({ type: 'sign-in', code: user_code, url: verification_uri }),
  });
  let joined = false;

  bot.once('login', () => {
    joined = true;
    report({ type: 'joined', player: { name: bot._client.username, uuid: bot._client.uuid } });
  });
  // Only this packet names its sender. mineflayer's own chat events are patterns over text that anyone can imitate.
  bot._client.on('player_chat', ({ senderUuid, plainMessage }: { senderUuid: string; plainMessage: string }) => {
    if (senderUuid !== bot._client.uuid) report({ type: 'chat', uuid: senderUuid, text: plainMessage });
  });
  // A server that requires its pack waits for this answer.
  bot.on('resourcePack', () => bot.acceptResourcePack());
  bot.on('kicked', leave);
  bot.on('end', leave);
  // Once in the game, an error is mostly one packet that did not parse. A dead connection also ends.
  bot.on('error', (error) => {
    if (!joined) leave(error);
  });
}

process.once('message', (order) => join(order as JoinOrder));
process.on('uncaughtException', leave);
process.on('disconnect', () => process.exit(0));
