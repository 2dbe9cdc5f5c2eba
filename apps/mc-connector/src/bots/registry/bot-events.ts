import type { Noticed } from '@lodewright/body';
import { botEvent, type InputOf, type Place } from '@lodewright/contracts';
import { Bus, inBackground } from '@lodewright/service';
import { type Caller, pollEvents, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { LRUCache } from 'lru-cache';
import { EventEmitter, once } from 'node:events';
import type { BotClients } from '../../game/clients/bot-clients.ts';
import { isOperator } from '../../game/players/standing.ts';
import type { WorldMemory } from '../../game/world/world-memory.ts';
import type { KeyValueStore } from '../../server/store/key-value-store.ts';
import { BotConnection } from '../connection/bot-connection.ts';
import { AWAY_FOR_NIGHT } from '../connection/night.ts';

const KEPT = 500;

type Shown = ToolOutput<typeof pollEvents>['events'][number];
type Kept = Omit<Shown, 'player'> & { number: number; sender?: string; whisper?: boolean };

/** What the bot notices: published, kept for `poll_events`, and in the case of a death remembered. */
export class BotEvents {
  private readonly kept: Kept[] = [];
  // From the clock, so that a number from before a restart still means "all since".
  private last = Date.now() * 100;
  private death?: Place | null;
  private readonly cursors = new LRUCache<string, number>({ max: 1_000 });
  private readonly arrivals = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly bot: BotConnection,
    clients: BotClients,
    private readonly bus: Bus,
    private readonly memory: WorldMemory,
    private readonly store: KeyValueStore,
    private readonly deathKey: () => string,
  ) {
    bot.answer({ notice: (noticed) => this.notice(noticed) });
    bot.onPresence((isIn) =>
      this.publish(
        isIn
          ? { type: 'joined', message: 'The bot has joined.' }
          : { type: 'left', message: bot.away ? AWAY_FOR_NIGHT.message : 'The bot has lost its connection.' },
      ),
    );
    clients.onChat(({ bot: hearer, uuid: sender, text, whisper }) => {
      // Commands are not chat, and a whispered entry for the vote is a secret.
      if ((whisper ? hearer === bot.name : bot.player) && !text.trim().startsWith('!'))
        this.keep({ type: 'chat', message: whisper ? 'A whisper.' : 'A line of chat.', text, sender, whisper });
    });
  }

  async poll(
    { after, limit, waitSeconds }: ToolInput<typeof pollEvents>,
    { contextId, principal }: Caller,
  ): Promise<{ events: Kept[]; next: number }> {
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
    return { events, next };
  }

  async lastDeath(): Promise<Place | null> {
    if (this.death !== undefined) return this.death;
    const stored = await this.store.get<Place>(this.deathKey());
    return (this.death ??= stored);
  }

  private notice({ type, message, place }: Noticed): void {
    this.publish({ type, message, position: { x: place.x, y: place.y, z: place.z } });
    if (type === 'death') inBackground('remember where the bot died', this.rememberDeath(place));
  }

  private publish(event: Omit<InputOf<typeof botEvent>, 'at' | 'bot'>): void {
    this.bus.announce(botEvent, this.bot.serverId, { ...event, bot: this.bot.name, at: new Date().toISOString() });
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
    this.death = place;
    await this.store.put(this.deathKey(), place);
    await this.memory.note({
      kind: 'event',
      title: 'The bot died here',
      body: 'Its things lie here for 5 minutes.',
      tags: ['death'],
      importance: 3,
      place,
    });
  }
}
