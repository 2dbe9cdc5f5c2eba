import {
  type InputOf,
  type listRounds,
  type OutputOf,
  type RoundView,
  toPage,
  voteChanged,
  type VoteView,
} from '@lodewright/contracts';
import { Bus, log, Postgres, SettingsStore, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomInt, randomUUID } from 'node:crypto';
import { Counter } from 'prom-client';
import { Database } from '../database.ts';
import type { Prisma } from '../generated/client.ts';
import { type Input, step } from './round.ts';
import { NEW_STATE, type Rules, type Step, type StepContext, type VoteState } from './state.ts';
import { voteView } from './views.ts';

const KEPT_ROUNDS = 10_000;
const MAX_INT = 2 ** 31 - 1;

const roundsEnded = new Counter({
  name: 'lodewright_vote_rounds_total',
  help: 'Rounds of the prompt vote that ended',
  labelNames: ['server', 'outcome'],
});

const asJson = (value: object): Prisma.InputJsonObject => storable(value);
const same = (a: object, b: object): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Takes the state machine's steps. Any replica may: each step is stored with its effects, under a lock. */
@Injectable()
export class RoundsService {
  constructor(
    private readonly db: Database,
    private readonly postgres: Postgres,
    private readonly bus: Bus,
    private readonly settings: SettingsStore,
  ) {}

  get rules(): Rules {
    return this.settings.current['prompt-vote'];
  }

  /** Without Prisma, whose first query costs about 25 MB that a service with the vote off need never spend. */
  async load(serverId: string): Promise<VoteState> {
    const query = 'SELECT state FROM lodewright_vote.votes WHERE server_id = $1';
    return (await this.postgres.pool.query<{ state: VoteState }>(query, [serverId])).rows[0]?.state ?? NEW_STATE;
  }

  view(state: VoteState): VoteView {
    return voteView(state, this.rules);
  }

  async apply(serverId: string, input: Input, now?: number): Promise<VoteState> {
    const { before, state } = await this.db.$transaction(async (db) => {
      await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`lodewright.vote.${serverId}`}))`;
      const row = await db.vote.findUnique({ where: { serverId } });
      const before = row ? (row.state as unknown as VoteState) : NEW_STATE;
      const next = step(before, input, this.surroundings(now));
      await this.store(db, serverId, before, next);
      return { before, state: next.state };
    });
    if (!same(this.view(before), this.view(state))) this.bus.announce(voteChanged, serverId, this.view(state));
    if (before.round && !state.round && state.lastRound) {
      const { number, outcome } = state.lastRound;
      roundsEnded.inc({ server: serverId, outcome: String(outcome) });
      log.info({ server: serverId, round: number, outcome }, 'Round ended');
    }
    return state;
  }

  /** Spares the lock when the input would change nothing in `state`, as most ticks do. */
  applyIfNews(serverId: string, state: VoteState, input: Input, now: number): Promise<VoteState> {
    const trial = step(state, input, this.surroundings(now));
    const isNews = trial.effects.length > 0 || !same(trial.state, state);
    return isNews ? this.apply(serverId, input, now) : Promise.resolve(state);
  }

  async history(serverId: string, { limit, cursor }: InputOf<typeof listRounds>): Promise<OutputOf<typeof listRounds>> {
    const rows = await this.db.finishedRound.findMany({
      where: { serverId, number: { lt: Math.min(Number(cursor ?? MAX_INT), MAX_INT) } },
      orderBy: { number: 'desc' },
      take: limit + 1,
    });
    return toPage(
      rows,
      limit,
      (row) => row.number,
      (row) => row.round as RoundView,
    );
  }

  private surroundings(now = Date.now()): StepContext {
    return { now, random: () => randomInt(MAX_INT) / MAX_INT, newId: randomUUID, rules: this.rules };
  }

  private async store(db: Prisma.TransactionClient, serverId: string, before: VoteState, next: Step): Promise<void> {
    const state = asJson(next.state);
    await db.vote.upsert({
      where: { serverId },
      create: { serverId, state },
      update: { state },
      select: { serverId: true },
    });
    const ended = before.round && !next.state.round && next.state.lastRound;
    if (ended) {
      await db.finishedRound.create({ data: { serverId, number: ended.number, round: asJson(ended) } });
      await db.finishedRound.deleteMany({ where: { serverId, number: { lte: ended.number - KEPT_ROUNDS } } });
      // Its ballot and its notices must not turn up when the game is back.
      if (ended.outcome === 'abandoned') await db.owedEffect.deleteMany({ where: { serverId } });
    }
    if (next.effects.length === 0) return;
    const createdAt = new Date();
    await db.owedEffect.createMany({
      data: next.effects.map((effect) => ({ serverId, effect: asJson(effect), createdAt })),
    });
  }
}
