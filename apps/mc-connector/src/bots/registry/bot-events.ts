import { addMemory, BODY, botEvent, type InputOf, type Place } from '@lodewright/contracts';
import { Bus, inBackground, patiently, Tool } from '@lodewright/service';
import { type Caller, pollEvents, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { EventEmitter, once } from 'node:events';
import { Attachment } from '../../server/config/server-config.ts';
import type { Noticed } from '@lodewright/body';
import { Bot } from '../connection/bot-connection.ts';
import { AWAY_FOR_NIGHT } from '../connection/night.ts';
import { Players } from '../../game/players/players.ts';
import { isOperator } from '../../game/players/standing.ts';
import { WorldId } from '../../game/world/world-id.ts';

const KEPT = 500;
const DEATH_KEY = 'last-death';

type Shown = ToolOutput<typeof pollEvents>['events'][number];
type Kept = Omit<Shown, 'player'> & { number: number; sender?: string; whisper?: boolean };

/** What the bot notices: published, kept for `poll_events`, and in the case of a death remembered. */
@Injectable()
export class BotEvents {
  private readonly kept: Kept[] = [];
  // From the clock, so that a number from before a restart still means "all since".
  private last = Date.now() * 100;
  private death?: Place | null;
  private readonly cursors = new LRUCache<string, number>({ max: 1_000 });
  private readonly arrivals = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly attachment: Attachment,
    private readonly bus: Bus,
    private readonly players: Players,
    private readonly world: WorldId,
    bot: Bot,
  ) {
    bot.answer({ notice: (noticed) => this.notice(noticed) });
    bot.onPresence((isIn) =>
      this.publish(
        isIn
          ? { type: 'joined', message: 'The bot has joined.' }
          : { type: 'left', message: bot.away ? AWAY_FOR_NIGHT.message : 'The bot has lost its connection.' },
      ),
    );
    bot.onChat((sender, text, whisper) => {
      // Commands are not chat, and a whispered entry for the vote is a secret.
      if (!text.trim().startsWith('!'))
        this.keep({ type: 'chat', message: whisper ? 'A whisper.' : 'A line of chat.', text, sender, whisper });
    });
  }

  @Tool(pollEvents)
  async poll(
    { after, limit, waitSeconds }: ToolInput<typeof pollEvents>,
    { contextId, principal }: Caller,
  ): Promise<ToolOutput<typeof pollEvents>> {
    const from = after ?? this.cursors.get(contextId) ?? 0;
    const mayRead = ({ whisper, sender }: Kept): boolean =>
      !whisper || isOperator(principal) || principal.id === `player:${sender}`;
    const unread = (): Kept[] => this.kept.filter((event) => event.number > from && mayRead(event)).slice(0, limit);
    const signal = AbortSignal.timeout(Math.round(waitSeconds * 1000));
    while (waitSeconds > 0 && unread().length === 0 && !signal.aborted)
      await once(this.arrivals, 'event', { signal }).catch(() => undefined);

    const events = unread();
    const next = events.at(-1)?.number ?? this.last;
    this.cursors.set(contextId, next);
    const online = events.some(({ sender }) => sender) ? (await this.players.list()).players : [];
    return {
      events: events.map((event) => ({ ...event, player: online.find(({ uuid }) => uuid === event.sender)?.name })),
      next,
    };
  }

  async lastDeath(): Promise<Place | null> {
    if (this.death !== undefined) return this.death;
    const entry = await (await this.bus.bucket(this.attachment.serverId)).get(DEATH_KEY);
    return (this.death ??= entry?.operation === 'PUT' ? entry.json<Place>() : null);
  }

  private notice({ type, message, place }: Noticed): void {
    this.publish({ type, message, position: { x: place.x, y: place.y, z: place.z } });
    if (type === 'death') inBackground('remember where the bot died', this.rememberDeath(place));
  }

  private publish(event: Omit<InputOf<typeof botEvent>, 'at'>): void {
    this.bus.announce(botEvent, this.attachment.serverId, { ...event, at: new Date().toISOString() });
    this.keep(event);
  }

  private keep(event: Omit<Kept, 'number' | 'at'>): void {
    this.kept.push({ ...event, number: ++this.last, at: new Date().toISOString() });
    // Chat goes first, so that a flood of it cannot push a death out.
    if (this.kept.length > KEPT)
      this.kept.splice(
        Math.max(
          0,
          this.kept.slice(0, KEPT / 2).findIndex(({ type }) => type === 'chat'),
        ),
        1,
      );
    this.arrivals.emit('event');
  }

  private async rememberDeath(place: Place): Promise<void> {
    const { serverId } = this.attachment;
    this.death = place;
    await (await this.bus.bucket(serverId)).put(DEATH_KEY, JSON.stringify(place));
    const content = {
      kind: 'event' as const,
      title: 'The bot died here',
      body: 'Its things lie here for 5 minutes.',
      tags: ['death'],
      importance: 3,
      place,
    };
    await patiently(async () =>
      this.bus.request(addMemory, serverId, {
        writer: { ...(await this.world.get()), principal: BODY, trust: 'operator' },
        content,
      }),
    );
  }
}
