import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { TypedChat } from '../../game/chat/typed-chat.ts';
import type { BotConnection } from '../connection/bot-connection.ts';
import { BotRegistry } from '../registry/bot-registry.ts';
import { demand, within } from './check.ts';

const JOIN_SECONDS = 30;
const WAIT_SECONDS = 15;

/** The self-test's checks on a bot that has joined alone. They change nothing, and no player sees them. */
@Injectable()
export class AloneChecks {
  private readonly bot: BotConnection;

  constructor(
    bots: BotRegistry,
    private readonly chat: TypedChat,
  ) {
    this.bot = bots.get().connection;
  }

  async join(): Promise<string> {
    await within(JOIN_SECONDS, () => this.bot.player !== undefined || this.bot.link.status.state === 'off');
    const { players } = await this.bot.body.ask('roster', undefined);
    const isListed = players.some(({ uuid }) => uuid === this.bot.player?.uuid);
    demand(isListed, "The server's list of players lacks the bot. A plugin may hide players, who are then not heard.");
    return 'The server lists the bot as a player.';
  }

  async whisper(): Promise<string> {
    const text = `Lodewright self-test ${randomUUID().slice(0, 8)}`;
    // It must be listening first, since the answer can come at once.
    const [isHeard] = await Promise.all([
      this.bot.body.ask('hears', { text, withinMs: WAIT_SECONDS * 1000 }),
      Promise.resolve().then(() => this.chat.say(text, this.bot.name, this.bot.name)),
    ]);
    demand(isHeard, 'The bot whispered to itself, and heard nothing. Let it use /msg, or it cannot answer commands.');
    return 'It whispered to itself, and heard it.';
  }

  async sight(): Promise<string> {
    const hasLand = async (): Promise<boolean> => {
      const { place } = await this.bot.body.ask('pose', undefined);
      return (await this.bot.body.ask('testBlock', { ...place, is: 'air' })) !== null;
    };
    demand(await within(WAIT_SECONDS, hasLand), 'The bot was not sent the land where it stands.');
    return 'It sees the land where it stands.';
  }
}
