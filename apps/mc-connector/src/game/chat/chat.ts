import { Failure, type InputOf, plainWording, say, splitOutside } from '@lodewright/contracts';
import { parseMiniMessage, type Span, tellrawCommands } from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { audience } from './audience.ts';
import { TypedChat } from './typed-chat.ts';

/** MiniMessage as spans. What is marked by `outside()` stays plain text. */
export function styled(message: string): Span[] {
  return parseMiniMessage(
    splitOutside(message).map(({ text, outside }) => (outside ? { literal: text } : { markup: text })),
  );
}

/** Everything that we show in chat goes out here, by `tellraw`, or with no RCON as a bot's own chat. */
@Injectable()
export class Chat {
  constructor(
    private readonly rcon: Rcon,
    private readonly version: GameVersion,
    private readonly typed: TypedChat,
  ) {}

  @Handles(say)
  async say({ message, player }: InputOf<typeof say>): Promise<Record<string, never>> {
    await this.show(styled(message), player);
    return {};
  }

  /** Has a bot type its own words, if there is no RCON to show them. It tells whether it did. */
  typeIfAlone(bot: string, text: string, player?: string): boolean {
    if (this.rcon.isOff) this.typed.say(text, player, bot);
    return this.rcon.isOff;
  }

  /** To the player of that name, or to all. */
  async show(spans: readonly Span[], player?: string): Promise<void> {
    if (this.rcon.isOff) return this.typed.say(spans.map(({ text }) => text).join(''), player);
    const limits = { version: await this.version.get(), maxBytes: this.rcon.maxOwnCommandBytes };
    // Queued together, so that no other message comes between the parts.
    const commands = tellrawCommands(audience(player), spans, limits);
    const replies = await Promise.all(commands.map((command) => this.rcon.write(command)));
    if (replies.some((reply) => reply.includes('<--[HERE]'))) {
      throw new Failure('message_rejected', 'The server rejected the tellraw command. Check the setting version.');
    }
  }
}

export const problem = (text: string): Span[] => [{ text: plainWording(text), style: { color: 'red' } }];
