import type { GameEvent, Player } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { GamePoll } from '../../game/events/game-poll.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { DEATHS, objectiveFor } from './objectives.ts';
import { scoreRowsIn } from './player-rows.ts';
import { Poller } from './poller.ts';
import { WatchedRules } from './watched-rules.ts';

const TICK_MS = 50;
const CLOCK_MS = 10_000;
/** The game warns of lag that it has gathered over any length of time. */
const CLOCK_READINGS = 30;
/** How far a start or a stop may lie from the login to RCON, or from its loss. */
const LINK_MS = 20_000;

/** Confirms against the game what the log only claims, so that a forged line sets no rule off. */
@Injectable()
export class ClaimChecks implements OnModuleDestroy {
  private readonly poller = new Poller(() => this.noteClock().then(() => CLOCK_MS));
  /** By UUID, the deaths that are accounted for. */
  private readonly deaths = new Map<string, number>();
  /** Readings of real time less game time, which grows as the server falls behind. */
  private behind: number[] = [];
  private loggedInAt = -Infinity;

  constructor(
    private readonly game: GamePoll,
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
  ) {
    rcon.onConnect(() => {
      [this.loggedInAt, this.behind] = [Date.now(), []];
      this.deaths.clear();
    });
    rules.onChange(async () => {
      if (!this.isHeard('player_died')) this.deaths.clear();
      else
        for (const player of await this.game.online())
          if (!this.deaths.has(player.uuid)) await this.countDeaths(player);
      if (this.behind.length === 0) await this.noteClock();
    });
  }

  onModuleDestroy(): void {
    this.poller.stop();
  }

  /** Call it when a player joins: only a count above this one is a new death. */
  async countDeaths(player: Player): Promise<void> {
    if (this.isHeard('player_died')) this.deaths.set(player.uuid, await this.deathCountOf(player));
  }

  /** Each thing that happened confirms one claim. */
  async confirm(event: GameEvent): Promise<boolean> {
    if (event.kind === 'player_died') return this.poller.inTurn(() => this.confirmDeath(event.player));
    if (event.kind === 'lag') return this.confirmLag(event.behindMs);
    if (event.kind === 'server_stopped') return this.soon(() => this.rcon.link.status.state !== 'connected');
    if (event.kind !== 'server_started') return false;
    const isFresh = await this.soon(() => this.loggedInAt > Date.parse(event.at) - LINK_MS);
    if (isFresh) this.loggedInAt = -Infinity;
    return isFresh;
  }

  private isHeard(kind: GameEvent['kind']): boolean {
    return this.rules.listeningFor('event').some(({ on }) => on.event === kind);
  }

  private async confirmDeath({ name, uuid = '' }: { name: string; uuid?: string }): Promise<boolean> {
    const [known, count] = [this.deaths.get(uuid), await this.deathCountOf({ name })];
    this.deaths.set(uuid, count);
    return known !== undefined && count > known;
  }

  private async deathCountOf({ name }: Pick<Player, 'name'>): Promise<number> {
    const reply = await this.rcon.read(`scoreboard players get ${playerSelector(name)} ${objectiveFor(DEATHS)}`);
    return reply.startsWith("Can't get value") ? 0 : Number(scoreRowsIn(reply).at(-1)?.data ?? 0);
  }

  private async confirmLag(behindMs: number): Promise<boolean> {
    await this.noteClock();
    const [first = 0, last = 0] = [this.behind[0], this.behind.at(-1)];
    // The game never warns of less than a second.
    if (last - first < Math.max(1_000, behindMs) / 2) return false;
    this.behind = [last];
    return true;
  }

  private async noteClock(): Promise<void> {
    // An empty server may pause, which is no lag.
    if (!this.isHeard('lag') || !this.game.last?.players.length) return void (this.behind = []);
    const ticks = /(\d+)\D*$/.exec(await this.rcon.read('time query gametime'))?.[1];
    if (ticks) this.behind = [...this.behind.slice(-CLOCK_READINGS), performance.now() - Number(ticks) * TICK_MS];
  }

  private async soon(isSo: () => boolean): Promise<boolean> {
    for (const end = Date.now() + LINK_MS; !isSo() && Date.now() < end;) await sleep(100, undefined, { ref: false });
    return isSo();
  }
}
