import type { BodyApi, BotReport, Remote, SeenBlocks } from '@lodewright/body';
import type { Player } from '@lodewright/contracts';
import type { Region } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { EventEmitter } from 'node:events';
import type { Link } from '../../server/config/link.ts';

/** How late a bot that lags may report what the others have. */
const ECHO_MS = 30_000;
const MAX_HEARD = 1_000;

/** A bot, as far as it is a window on the game. */
export interface BotClient {
  readonly name: string;
  readonly link: Link;
  /** Its account while it is in the game. */
  readonly player?: Player;
  /** It joins with no account. */
  readonly isOffline: boolean;
  /** Of the world that it last joined alone. */
  readonly seedHash?: string;
  /** Throws while it is not in the game. */
  readonly body: Remote<BodyApi>;
  is(player: Player): boolean;
  /** Null if it has none of those chunks. */
  blockStates(region: Region): Promise<SeenBlocks | null>;
}

/** The server sets `uuid`, so a player cannot choose it. */
export interface HeardLine {
  /** The bot that was whispered to, or else the first that heard it. */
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
  private readonly emitter = new EventEmitter<{ chat: [HeardLine]; announcement: [Announced] }>().setMaxListeners(0);
  private heard: { key: string; at: number; awaited: Set<string> }[] = [];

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
    if (this.accounts.some(({ uuid }) => uuid === line.uuid)) return;
    if (line.whisper || this.isFirst(`${line.uuid} ${line.text}`, line.bot)) this.emitter.emit('chat', line);
  }

  onAnnouncement(listener: (announced: Announced) => void): void {
    this.emitter.on('announcement', listener);
  }

  hearAnnouncement(announced: Announced, bot: string): void {
    if (this.isFirst(`${announced.key} ${announced.message}`, bot)) this.emitter.emit('announcement', announced);
  }

  /** Every bot hears what is said to all. Heard by two bots is once, and heard twice by one is twice. */
  private isFirst(key: string, bot: string): boolean {
    if (this.all.length === 1) return true;
    const now = performance.now();
    this.heard = this.heard.filter(({ at }) => now - at < ECHO_MS).slice(-MAX_HEARD);
    // A bot that was away when it was said cannot be repeating it.
    const earlier = this.heard.find((line) => line.key === key && line.awaited.delete(bot));
    const awaited = new Set(this.all.flatMap(({ name, player }) => (player && name !== bot ? name : [])));
    if (!earlier) this.heard.push({ key, at: now, awaited });
    return !earlier;
  }
}
