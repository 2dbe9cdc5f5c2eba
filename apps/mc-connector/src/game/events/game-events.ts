import { type GameEvent, gameEvent, type Player } from '@lodewright/contracts';
import {
  accountInDisplayName,
  AnnouncementReader,
  type LogLine,
  parseLogEvent,
  playerSelector,
} from '@lodewright/minecraft';
import { Bus, inBackground, log, retryUnavailable } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { ServerConfig } from '../../server/config/server-config.ts';
import { ServerLog } from '../../server/log/server-log.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { GameData } from '../data/game-data.ts';
import { EntityData } from '../entities/entity-data.ts';
import { Deduplicator } from './deduplicator.ts';
import { DETECTORS } from './detectors.ts';
import { GamePoll } from './game-poll.ts';
import type { Detector, PlayerAnnouncement } from './kinds/detector.ts';
import { withoutSystemPrefix } from './kinds/messages.ts';
import { placeOfDeath } from './place-of-death.ts';
import { type LastInventory, PlayerWatch } from './player-watch.ts';

/** These get the place where their player was last seen. */
const PLACED_KINDS = new Set(['player_left', 'player_chat', 'advancement']);

const POLL_MS = 5_000;
/** The log's claim waits this long for a proof to take its place. */
const PROOF_MS = 1_500;
const MAX_WAITING = 20_000;

type Draft = { kind: GameEvent['kind']; player?: { name: string }; text?: string };
type Death = LastInventory & ReturnType<typeof placeOfDeath>;
type Source = 'log' | 'bot' | 'rcon';

/** A log's encoding may turn letters into `?`. */
const keyOf = ({ kind, player, text = '' }: Draft): string =>
  `${kind} ${player?.name} ${text.replace(/[^!-~]|\?/g, '')}`;

/** Merges the log, the bots and a poll into one durable stream. */
@Injectable()
export class GameEvents implements OnModuleDestroy {
  private readonly timer = setInterval(() => this.inTurn(() => this.poll()), POLL_MS);
  private readonly deduplicator = new Deduplicator<'claim' | 'proof'>();
  private readonly reader: () => Promise<AnnouncementReader>;
  private queue: Promise<unknown> = Promise.resolve();
  private sending: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private readonly listeners: ((event: GameEvent, isEcho: boolean) => void)[] = [];

  constructor(
    private readonly bots: BotClients,
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly game: GamePoll,
    private readonly entityData: EntityData,
    private readonly rcon: Rcon,
    private readonly watch: PlayerWatch,
    data: GameData,
    serverLog: ServerLog,
  ) {
    this.reader = data.cached(async () => new AnnouncementReader(await data.language()));
    rcon.onConnect(() => this.inTurn(() => this.poll()));
    serverLog.onLine((_, line) => line && this.inTurn(() => this.readLine(line)));
    bots.onChat(({ uuid, text, whisper }) =>
      this.inTurn(async () => {
        const player = whisper ? undefined : await this.find((online) => online.find((each) => each.uuid === uuid));
        if (player) this.detect('bot', (detector) => detector.fromChat?.(player, text));
      }),
    );
    bots.onAnnouncement(({ name, ...heard }) =>
      this.inTurn(async () => {
        const player = await this.find((online) => online.find((each) => each.name === name));
        if (player) this.announce('bot', { ...heard, player, ...(await this.deathOf(heard.key, player)) });
      }),
    );
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** Also hears echoes: a second source's report of what has been recorded. */
  onEvent(listener: (event: GameEvent, isEcho: boolean) => void): void {
    this.listeners.push(listener);
  }

  private inTurn(work: () => unknown): void {
    if (this.waiting >= MAX_WAITING) return;
    if (++this.waiting === MAX_WAITING) log.warn('Game events come too fast, and some are dropped');
    this.queue = this.queue
      .then(work)
      .catch((error: Error) => log.debug(`A game event could not be read: ${error.message}`))
      .finally(() => this.waiting--);
  }

  private async poll(): Promise<void> {
    if (this.rcon.isOff ? this.bots.accounts.length === 0 : this.rcon.link.status.state !== 'connected') return;
    const [before, now] = [this.game.last, await this.game.next()];
    if (before) this.detect('rcon', (detector) => detector.fromPoll?.(now, before));
  }

  private async readLine(line: LogLine): Promise<void> {
    const event = parseLogEvent(line);
    const online = this.game.last?.players ?? [];
    // In offline mode a player can be called `<Bob>`, and then a line about them reads as Bob's chat, and the reverse.
    const isAmbiguous = event?.type === 'chat' && online.some(({ name }) => line.message.startsWith(`${name} `));
    if (event?.type === 'chat' && !isAmbiguous) {
      const player = accountInDisplayName(event.displayName, online);
      if (player) this.detect('log', (detector) => detector.fromChat?.(accountOf(player), event.text));
    } else if (event && 'name' in event && this.bots.includes({ name: event.name, uuid: '' })) return;
    else this.detect('log', (detector) => detector.fromLog?.(event, line));
    if (event?.type === 'joined' || event?.type === 'left') await this.poll();
    if ((event && !isAmbiguous) || line.level !== 'INFO' || online.length === 0) return;

    const message = withoutSystemPrefix(line.message);
    const { key = '', values = [] } = (await this.reader()).read(message) ?? {};
    const player = accountInDisplayName(values[0] ?? '', online);
    if (!player) return;
    const death = await this.deathOf(key, player);
    // What stands before a name may be a team's prefix, or the rest of somebody's `/say`.
    if (!death?.isDead && (values[0] !== player.name || isAmbiguous)) return;
    const heard = { key, player: accountOf(player), subject: values.at(-1) ?? '', message, ...death };
    this.announce('log', heard);
  }

  private announce(source: Source, announcement: PlayerAnnouncement): void {
    this.detect(source, (detector) => detector.fromAnnouncement?.(announcement));
  }

  /** They may have joined since the last poll. */
  private async find(pick: (online: Player[]) => Player | undefined): Promise<Player | undefined> {
    if (!pick(this.game.last?.players ?? [])) await this.poll();
    const player = pick(this.game.last?.players ?? []);
    return player && accountOf(player);
  }

  private async deathOf(key: string, player: Player): Promise<Death | undefined> {
    if (!key.startsWith('death.')) return undefined;
    // Before the next look finds them empty-handed.
    const carried = this.watch.lastInventoryOf(player.name);
    const record = await this.entityData.read(player.uuid, playerSelector(player.name)).catch(() => undefined);
    return { ...carried, ...placeOfDeath(record?.data) };
  }

  private detect(source: Source, ask: (detector: Detector) => object | object[] | false | undefined): void {
    const at = new Date().toISOString();
    for (const detector of DETECTORS)
      for (const data of [ask(detector) || []].flat()) {
        const { player } = data as Draft;
        const position = PLACED_KINDS.has(detector.kind) ? this.watch.lastPlaceOf(player?.name ?? '') : undefined;
        const event = {
          position,
          ...data,
          kind: detector.kind,
          id: randomUUID(),
          at,
          proved: source !== 'log',
        } as GameEvent;
        if (event.proved) this.publish(event);
        else setTimeout(() => this.inTurn(() => this.publish(event)), PROOF_MS).unref();
      }
  }

  private publish(event: GameEvent): void {
    const isEcho = this.deduplicator.isEcho(keyOf(event), event.proved ? 'proof' : 'claim', performance.now());
    for (const listener of this.listeners) listener(event, isEcho);
    if (isEcho) return;
    const sent = this.sending.then(() =>
      retryUnavailable(() => this.bus.record(gameEvent, this.config.serverId, event.id, event)),
    );
    inBackground('record a game event', sent);
    this.sending = sent.catch(() => undefined);
  }
}

const accountOf = ({ name, uuid }: Player): Player => ({ name, uuid });
