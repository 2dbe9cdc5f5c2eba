import {
  Failure,
  type InputOf,
  listUsage,
  listUsageDays,
  type OutputOf,
  type Principal,
  toPage,
} from '@lodewright/contracts';
import { Handles, retryUnavailable, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Database } from '../../database/database.ts';
import { onServers } from '../../database/stored-rows.ts';
import type { Context } from '../../door/contexts/contexts.ts';
import type { DailyUsage } from '../../generated/client.ts';
import type { Tokens } from '../../models/conversation.ts';
import { formatCount, perKind, usageOf, weighted, withCacheShare } from './tokens.ts';

const tokensUsed = new Counter({
  name: 'lodewright_model_tokens_total',
  help: 'Tokens that models have billed',
  labelNames: ['server', 'model'],
});

const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

/** Tokens by day, principal and model, and the budgets over them. It is all in Postgres, so every replica agrees. */
@Injectable()
export class UsageTracker {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  today(serverId: string): Promise<DailyUsage[]> {
    return this.db.dailyUsage.findMany({ where: { serverId, day: new Date(dayOf(new Date())) } });
  }

  /** Called before every model call. A call that has begun is never cut short, so it can end past the budget. */
  async requireBudget(serverId: string, principal: Principal): Promise<void> {
    const rows = await this.today(serverId);
    const { budget } = this.settings.current;
    const require = (key: 'tokens-per-day' | 'tokens-per-player-per-day', whose: string, spent: DailyUsage[]): void => {
      const limit = budget[key];
      if (weighted(usageOf(...spent), budget) < limit) return;
      throw new Failure(
        'budget_spent',
        `${whose} budget of ${formatCount(limit)} tokens for today is spent. It starts again at 00:00 UTC, or raise budget.${key}.`,
      );
    };
    require('tokens-per-day', "This server's", rows);
    const { 'tokens-per-day': limit, 'operator-reserve-percent': reserve } = budget;
    // Players set off the companion, the vote and, by causing errors, triage.
    const isOperator = principal.role === 'operator' || principal.role === 'admin';
    if (!isOperator && weighted(usageOf(...rows), budget) >= (limit * (100 - reserve)) / 100) {
      throw new Failure(
        'budget_spent',
        `The rest of this server's budget for today is kept for operators. It starts again at 00:00 UTC, or raise budget.tokens-per-day.`,
      );
    }
    if (!principal.id.startsWith('player:')) return;
    require('tokens-per-player-per-day', 'Your', rows.filter((row) => row.principalId === principal.id));
  }

  /** Counts a run's tokens, in its own row and in the day's. */
  async add({ id, serverId, principal }: Context, model: string, tokens: Tokens, calls = 1): Promise<void> {
    const key = { serverId, day: new Date(dayOf(new Date())), principalId: principal.id, model };
    const increments = perKind((kind) => ({ increment: tokens[kind] }));
    const day = {
      where: { serverId_day_principalId_model: key },
      create: { ...key, name: principal.name, calls, ...tokens },
      update: { name: principal.name, calls: { increment: calls }, ...increments },
    };
    tokensUsed.inc({ server: serverId, model }, usageOf(tokens).totalTokens);
    await Promise.all([
      retryUnavailable(() => this.db.dailyUsage.upsert(day)),
      retryUnavailable(() => this.db.run.update({ where: { id }, data: increments, select: { id: true } })),
    ]);
  }

  @Handles(listUsageDays)
  async days(query: InputOf<typeof listUsageDays>): Promise<OutputOf<typeof listUsageDays>> {
    const now = Date.now();
    const days = Array.from({ length: query.days }, (_, ago) => dayOf(new Date(now - ago * 86_400_000))).reverse();
    const rows = await this.db.dailyUsage.groupBy({
      by: 'day',
      where: { ...onServers(query), day: { gte: new Date(days[0] ?? now) } },
      _sum: perKind(() => true as const),
    });
    const sumsOf = (day: string): (typeof rows)[number]['_sum'][] =>
      rows.filter((row) => dayOf(row.day) === day).map(({ _sum }) => _sum);
    return { items: days.map((day) => ({ day, ...usageOf(...sumsOf(day)) })), next: null };
  }

  @Handles(listUsage)
  async list(query: InputOf<typeof listUsage>): Promise<OutputOf<typeof listUsage>> {
    const day = { gte: query.from ? new Date(query.from) : undefined, lte: query.to ? new Date(query.to) : undefined };
    const where = { ...onServers(query), day };
    const [rows, { _sum }] = await Promise.all([
      this.db.dailyUsage.findMany({
        where: { ...where, id: query.cursor ? { lt: BigInt(query.cursor) } : undefined },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
      this.db.dailyUsage.aggregate({
        where,
        _sum: perKind(() => true as const),
      }),
    ]);
    const { budget } = this.settings.current;
    return {
      ...toPage(
        rows,
        query.limit,
        (row) => row.id,
        (row) => ({
          day: dayOf(row.day),
          server: row.serverId,
          principal: row.principalId,
          name: row.name,
          model: row.model,
          calls: row.calls,
          ...withCacheShare(usageOf(row)),
        }),
      ),
      total: { ...withCacheShare(usageOf(_sum)), weightedTokens: weighted(usageOf(_sum), budget) },
      budget: { tokensPerDay: budget['tokens-per-day'], tokensPerPlayerPerDay: budget['tokens-per-player-per-day'] },
    };
  }
}
