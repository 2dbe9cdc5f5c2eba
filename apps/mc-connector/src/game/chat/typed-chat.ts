import { Failure } from '@lodewright/contracts';
import { canBeWhisperedTo, splitForChat } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import type { BotClient } from '../clients/bot-clients.ts';
import { BotViews } from '../clients/bot-views.ts';
import { ChatQueue } from './chat-queue.ts';

/** With no RCON, a bot types what is to be said, as a player would. */
@Injectable()
export class TypedChat {
  private readonly queues = new WeakMap<BotClient, ChatQueue>();

  constructor(private readonly views: BotViews) {}

  /** It returns once the lines are queued. What is for one player is whispered, or not said at all. */
  say(text: string, player?: string, botName?: string): void {
    if (player !== undefined && !canBeWhisperedTo(player))
      throw new Failure('invalid_input', 'The bot can whisper only to a name of up to 16 letters, digits and _.');
    const present = this.views.present();
    const bot = botName === undefined ? present[0] : present.find(({ name }) => name === botName);
    if (!bot) throw new Failure('unavailable', 'That bot is not in the game, so it cannot speak.');
    const queue =
      this.queues.get(bot) ?? new ChatQueue((piece, to) => bot.player && bot.body.tell('say', { piece, player: to }));
    this.queues.set(bot, queue);
    queue.add(splitForChat(text), player);
  }
}
