import { type InputOf, plainWording, speak } from '@lodewright/contracts';
import { printableLine } from '@lodewright/minecraft';
import { Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { Chat } from '../../game/chat/chat.ts';

const MAX_CHARACTERS = 500;

/** With RCON the bot's words go out by `tellraw` and not as its own chat, so nothing in them can be a command or come back. */
@Injectable()
export class BotChat {
  private readonly spokeAt = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly bots: BotRegistry,
    private readonly chat: Chat,
    private readonly settings: SettingsStore,
  ) {}

  nameOf(bot: string | undefined): string {
    return this.settings.current.companion.name ?? this.bots.get(bot).connection.name;
  }

  hasJustSpokenTo(uuid: string): boolean {
    const seconds = this.settings.current.companion['follow-up-seconds'];
    return performance.now() - (this.spokeAt.get(uuid) ?? -Infinity) < seconds * 1000;
  }

  @Handles(speak)
  async speak({ bot, text, player, whisper }: InputOf<typeof speak>): Promise<Record<string, never>> {
    const characters = [...printableLine(plainWording(text)).replace(/\s+/g, ' ').trim()];
    const line = characters.slice(0, MAX_CHARACTERS).join('') + (characters.length > MAX_CHARACTERS ? '...' : '');
    if (line === '') return {};
    if (player !== null) this.spokeAt.set(player.uuid, performance.now());
    if (this.chat.typeIfAlone(this.bots.get(bot).connection.name, line, whisper ? player?.name : undefined)) return {};
    if (whisper && player !== null) {
      const style = { color: 'gray', italic: true };
      await this.chat.show([{ text: `${this.nameOf(bot)} whispers to you: ${line}`, style }], player.name);
    } else await this.chat.show([{ text: `<${this.nameOf(bot)}> ${line}` }]);
    return {};
  }
}
