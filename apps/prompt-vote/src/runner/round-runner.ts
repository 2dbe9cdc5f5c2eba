import { inBackground, log, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { type Input, needsPlayers } from '../rounds/round.ts';
import { RoundsService } from '../rounds/rounds.service.ts';
import type { VoteState } from '../rounds/state.ts';
import { Effects } from './effects.ts';
import { Leases } from './leases.ts';
import { Poller } from './poller.ts';

const TICK_MS = 500;
/** Between looks at a server whose vote is off, and after a failure. */
const REST_MS = { off: 10_000, failed: 1_000 };

const acting = new Gauge({
  name: 'lodewright_vote_acting',
  help: 'Whether this replica acts for the server',
  labelNames: ['server'],
});

interface ServerLoop {
  acting: boolean;
  turn: Promise<void> | null;
  restUntil: number;
}

/** Moves each server's round along, on the one replica that holds its lease. */
@Injectable()
export class RoundRunner implements OnModuleDestroy {
  private readonly loops = new Map<string, ServerLoop>();
  private readonly timer = setInterval(() => this.tickAll(), TICK_MS);
  private stopping = false;

  constructor(
    private readonly settings: SettingsStore,
    private readonly rounds: RoundsService,
    private readonly leases: Leases,
    private readonly effects: Effects,
    private readonly poller: Poller,
  ) {
    settings.onChange(({ servers }) => Object.keys(servers).forEach((serverId) => this.wake(serverId)));
  }

  /** Spares a player the wait for the next tick, when this replica is the one that acts. */
  wake(serverId: string): void {
    const loop = this.postOf(serverId);
    loop.restUntil = 0;
    if (!loop.turn) this.startTurn(serverId, loop);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    clearInterval(this.timer);
    await Promise.all([...this.loops.values()].flatMap(({ turn }) => turn ?? []));
    await this.leases.releaseAll();
  }

  private postOf(serverId: string): ServerLoop {
    const loop = this.loops.get(serverId) ?? { acting: false, turn: null, restUntil: 0 };
    this.loops.set(serverId, loop);
    return loop;
  }

  private tickAll(): void {
    for (const serverId of Object.keys(this.settings.current.servers)) {
      const loop = this.postOf(serverId);
      // A slow game can make one turn outlast the lease.
      if (loop.turn && loop.acting) inBackground('renew a lease', this.leases.hold(serverId));
      else if (!loop.turn && performance.now() >= loop.restUntil) this.startTurn(serverId, loop);
    }
  }

  private startTurn(serverId: string, loop: ServerLoop): void {
    if (this.stopping) return;
    const turn = this.takeTurn(serverId, loop);
    inBackground('move the prompt vote along', turn);
    loop.turn = turn
      .catch(() => void (loop.restUntil = performance.now() + REST_MS.failed))
      .finally(() => (loop.turn = null));
  }

  private async takeTurn(serverId: string, loop: ServerLoop): Promise<void> {
    let state = await this.rounds.load(serverId);
    const isOff = !this.rounds.rules.enabled && !state.round && state.beatAt === null;
    const rests = isOff && !(await this.effects.areOwed(serverId));
    if (rests) loop.restUntil = performance.now() + REST_MS.off;

    const wasActing = loop.acting;
    loop.acting = !rests && (await this.leases.hold(serverId));
    acting.set({ server: serverId }, Number(loop.acting));
    if (!loop.acting) return;
    if (!wasActing) {
      log.info({ server: serverId }, 'Acting for this server');
      state = await this.rounds.apply(serverId, { type: 'resumed' });
    }
    await this.act(serverId, state);
  }

  private async act(serverId: string, before: VoteState): Promise<void> {
    // One reading of the clock, or a start could fall due between the choice not to look and the step.
    const now = Date.now();
    const state = await this.rounds.applyIfNews(serverId, before, await this.look(serverId, before, now), now);
    const { round } = state;
    if (!(await this.effects.settle(serverId)) || !round || round.phase === 'running' || round.silence) return;
    // A replica that has hung must not put back the countdown of a round that another has ended.
    if (!(await this.leases.hold(serverId))) return;
    const result = await this.poller.tend(serverId, round);
    if (!result) return;
    await this.rounds.apply(serverId, result);
    await this.effects.settle(serverId);
  }

  private async look(serverId: string, state: VoteState, now: number): Promise<Input> {
    if (state.round?.phase === 'running') return this.poller.run(state.round);
    if (needsPlayers(state, { now, rules: this.rounds.rules })) return this.poller.players(serverId);
    return { type: 'tick', online: null };
  }
}
