import { type InputOf, plainWording, speak } from '@lodewright/contracts';
import { printableLine } from '@lodewright/minecraft';
import { Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Bot } from '../../bots/registry/bot-factory.ts';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { Chat } from '../../game/chat/chat.ts';

const MAX_CHARACTERS = 500;

/** With RCON the bot's words go out by `tellraw` and not as its own chat, so nothing in them can be a command or come back. */
@Injectable()
export class BotChat {
  private readonly spokeAt = new LRUCache<string, { at: number; bot: Bot }>({ max: 10_000 });

  constructor(
    private readonly bots: BotRegistry,
    private readonly chat: Chat,
    private readonly settings: SettingsStore,
  ) {}

  nameOf(bot: string | undefined): string {
    const found = this.bots.get(bot);
    return (found === this.bots.get() ? this.settings.current.companion.name : null) ?? found.connection.name;
  }

  /** The bot that has just spoken to a player, whose next line needs no name. */
  talkingWith(uuid: string): Bot | undefined {
    const seconds = this.settings.current.companion['follow-up-seconds'];
    const { at = -Infinity, bot } = this.spokeAt.get(uuid) ?? {};
    return performance.now() - at < seconds * 1000 ? this.bots.all.find((each) => each === bot) : undefined;
  }

  @Handles(speak)
  async speak({ bot, text, player, whisper }: InputOf<typeof speak>): Promise<Record<string, never>> {
    const characters = [...printableLine(plainWording(text)).replace(/\s+/g, ' ').trim()];
    const line = characters.slice(0, MAX_CHARACTERS).join('') + (characters.length > MAX_CHARACTERS ? '...' : '');
    if (line === '') return {};
    if (player !== null) this.spokeAt.set(player.uuid, { at: performance.now(), bot: this.bots.get(bot) });
    if (this.chat.typeIfAlone(this.bots.get(bot).connection.name, line, whisper ? player?.name : undefined)) return {};
    if (whisper && player !== null) {
      const style = { color: 'gray', italic: true };
      await this.chat.show([{ text: `${this.nameOf(bot)} whispers to you: ${line}`, style }], player.name);
    } else await this.chat.show([{ text: `<${this.nameOf(bot)}> ${line}` }]);
    return {};
  }
}
