import { MAX_CHAT_LENGTH, outside, type Player, plainWording, say, speak } from '@lodewright/contracts';
import { Bus, inBackground, retryUnavailable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { HiddenTexts } from '../../../door/hidden-text/hidden-texts.ts';

/** Whom the bot is answering, and how they spoke to it. The default goal has no player. */
export interface Recipient {
  serverId: string;
  bot?: string;
  player: Player | null;
  whisper: boolean;
}

/** What the companion shows in the game. Words that cannot be delivered are logged, and end no run. */
@Injectable()
export class ChatSender {
  constructor(
    private readonly bus: Bus,
    private readonly texts: HiddenTexts,
  ) {}

  /** The bot's own words. The tags in them are those of the context. */
  say({ serverId, bot, player, whisper }: Recipient, contextId: string, words: string): Promise<void> {
    return this.deliver(async () => {
      const text = (await this.texts.expand(contextId, words)).slice(0, MAX_CHAT_LENGTH);
      if (text.trim() !== '') await this.bus.request(speak, serverId, { bot, text, player, whisper });
    });
  }

  /** A fact in our words and not the model's, for that player alone. It has no name before it, so no reply can pass for one. */
  note(
    { serverId, player }: Pick<Recipient, 'serverId' | 'player'>,
    color: 'gray' | 'green' | 'red',
    text: string,
  ): Promise<void> {
    const message = `<${color}>${outside(plainWording(text).replace(/\s+/g, ' ').slice(0, 1_000))}`;
    return this.deliver(async () => player && this.bus.request(say, serverId, { message, player: player.name }));
  }

  private async deliver(work: () => Promise<unknown>): Promise<void> {
    const sending = retryUnavailable(work);
    inBackground("show the companion's words", sending);
    await sending.catch(() => undefined);
  }
}
