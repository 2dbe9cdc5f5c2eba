import type { BotReport, SeenBlocks } from '@lodewright/body';
import type { Player } from '@lodewright/contracts';
import type { Region } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { EventEmitter } from 'node:events';
import type { Link } from '../../server/config/link.ts';

/** A bot, as far as it is a window on the game. */
export interface BotClient {
  readonly link: Link;
  /** Its account while it is in the game. */
  readonly player?: Player;
  /** It joins with no account. */
  readonly isOffline: boolean;
  is(player: Player): boolean;
  /** Null if it has none of those chunks. */
  blockStates(region: Region): Promise<SeenBlocks | null>;
}

/** The server sets `uuid`, so a player cannot choose it. */
export interface HeardLine {
  bot: string;
  uuid: string;
  text: string;
  whisper: boolean;
}

type Announced = Omit<Extract<BotReport, { type: 'announcement' }>, 'type'>;

/** What the layers below the bots know of them: their accounts, what they see, and what they hear. */
@Injectable()
export class BotClients {
  /** The one that the setting `bot` describes comes first. */
  readonly all: BotClient[] = [];
  private readonly emitter = new EventEmitter<{ chat: [HeardLine]; announcement: [Announced] }>();

  /** Of those that are in the game. */
  get accounts(): Player[] {
    return this.all.flatMap(({ player }) => player ?? []);
  }

  includes(player: Player): boolean {
    return this.all.some((client) => client.is(player));
  }

  onChat(listener: (line: HeardLine) => void): void {
    this.emitter.on('chat', listener);
  }

  hear(line: HeardLine): void {
    this.emitter.emit('chat', line);
  }

  onAnnouncement(listener: (announced: Announced) => void): void {
    this.emitter.on('announcement', listener);
  }

  hearAnnouncement(announced: Announced): void {
    this.emitter.emit('announcement', announced);
  }
}
