import { type Happening, RULE_LIMITS } from '@lodewright/contracts';
import { storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Counter } from 'prom-client';
import { Database } from '../../database/database.ts';
import type { Prisma, Rule, RuleFiring } from '../../generated/client.ts';

/** A firing's time, and some to store its end. After that its replica is taken for dead. */
const LEASE_SECONDS = RULE_LIMITS.seconds + 4;

const SKIPS = { stale: 'skippedStale', rate: 'skippedRate', unproved: 'skippedUnproved' } as const;
type Skip = keyof typeof SKIPS;

const outcomes = new Counter({
  name: 'lodewright_rule_firings_total',
  help: "Rules' firings by how they ended, and events that were skipped by why",
  labelNames: ['server', 'outcome'],
});

export interface Arrival {
  /** The same for the same event or tick, however often it is handed in. */
  key: string;
  happening: Happening;
  chain: string[];
  rules: { id: string; trigger: number }[];
}

export interface Ending extends Pick<RuleFiring, 'toolCalls' | 'logs' | 'error'> {
  status: 'done' | 'failed';
  /** Absent if it is as before. */
  state?: object;
  /** Whether a failure is the rule's own, and not that of an outage. */
  isAtFault?: boolean;
}

/** Each rule's queue of firings, in Postgres. One runs at a time, the oldest first, and none is ever started twice. */
@Injectable()
export class Firings {
  constructor(private readonly db: Database) {}

  /** Queues what is within the limits on rate, and returns those rules' ids. */
  async add(serverId: string, { key, happening, chain, rules }: Arrival): Promise<string[]> {
    const player = happening.player?.uuid ?? null;
    const counts = await this.db.$queryRaw<
      { id: string; version: number; server: number; own: number; player: number; ticks: number }[]
    >`
      SELECT rules.id, rules.version, recent.*, (SELECT count(*)::int FROM lodewright_orchestrator.rule_firings
          WHERE server_id = ${serverId} AND created_at > now() - interval '1 minute') AS server
        FROM lodewright_orchestrator.rules, LATERAL (
          SELECT count(*)::int AS own, (count(*) FILTER (WHERE player = ${player}))::int AS player,
              (count(*) FILTER (WHERE status = 'queued' AND happening->>'kind' = 'every'))::int AS ticks
            FROM lodewright_orchestrator.rule_firings
            WHERE rule_id = rules.id AND created_at > now() - interval '1 minute') recent
        WHERE rules.id = ANY(${rules.map(({ id }) => id)}::uuid[]) AND enabled AND server_id = ${serverId}`;
    const admitted = counts.filter(
      (count) =>
        count.server < RULE_LIMITS.firingsPerServerMinute &&
        count.own < RULE_LIMITS.firingsPerMinute &&
        count.player < RULE_LIMITS.firingsPerPlayerMinute &&
        // Ticks never pile up behind a slow firing.
        !(happening.kind === 'every' && count.ticks > 0),
    );
    const shared = { serverId, key, player, chain, happening: storable(happening) as Prisma.InputJsonObject };
    const data = admitted.map(({ id, version }) => {
      const trigger = rules.find((rule) => rule.id === id)?.trigger ?? 0;
      return { ...shared, id: randomUUID(), ruleId: id, version, trigger };
    });
    if (data.length > 0) await this.db.ruleFiring.createMany({ data, skipDuplicates: true });
    await this.countSkipped(
      serverId,
      counts.flatMap((count) => (admitted.includes(count) ? [] : count.id)),
      'rate',
    );
    return admitted.map(({ id }) => id);
  }

  async countSkipped(server: string, ids: string[], why: Skip, times = 1): Promise<void> {
    if (ids.length === 0 || times === 0) return;
    const where = { id: { in: ids }, serverId: server, enabled: true };
    const { count } = await this.db.rule.updateMany({ where, data: { [SKIPS[why]]: { increment: times } } });
    outcomes.inc({ server, outcome: why }, count * times);
  }

  /** Takes a rule's oldest open firing, unless that one is already running. */
  async claim(ruleId: string): Promise<(RuleFiring & { rule: Rule }) | null> {
    const [claimed] = await this.db.$queryRaw<{ id: string }[]>`
      UPDATE lodewright_orchestrator.rule_firings
        SET status = 'running', lease_until = now() + ${LEASE_SECONDS} * interval '1 second'
        WHERE status = 'queued' AND sequence = (SELECT min(sequence) FROM lodewright_orchestrator.rule_firings
          WHERE rule_id = ${ruleId}::uuid AND status IN ('queued', 'running'))
          AND NOT EXISTS (SELECT FROM lodewright_orchestrator.rule_firings WHERE rule_id = ${ruleId}::uuid AND status = 'running')
        RETURNING id`;
    return claimed ? this.db.ruleFiring.findUnique({ where: { id: claimed.id }, include: { rule: true } }) : null;
  }

  /** For one that was claimed, and did not start. */
  async skip({ id, ruleId, serverId }: RuleFiring): Promise<void> {
    await this.db.ruleFiring.deleteMany({ where: { id } });
    await this.countSkipped(serverId, [ruleId], 'stale');
  }

  /** Stores the end and the state together, unless it was interrupted meanwhile. Returns the rule's failures in a row. */
  async end({ id, rule }: RuleFiring & { rule: Rule }, { state, isAtFault, ...ending }: Ending): Promise<number> {
    const isDone = ending.status === 'done';
    return this.db.$transaction(async (db) => {
      await db.context.deleteMany({ where: { id } });
      // The rule's row is locked first, as when it is removed.
      const [exists] = await db.$queryRaw<
        unknown[]
      >`SELECT 1 FROM lodewright_orchestrator.rules WHERE id = ${rule.id}::uuid FOR NO KEY UPDATE`;
      const data = { ...storable(ending), version: rule.version };
      if (!exists || (await db.ruleFiring.updateMany({ where: { id, status: 'running' }, data })).count === 0) return 0;
      outcomes.inc({ server: rule.serverId, outcome: ending.status });
      const { failuresInARow } = await db.rule.update({
        where: { id: rule.id },
        data: {
          state: storable(state),
          lastFiredAt: new Date(),
          fired: { increment: 1 },
          failed: { increment: isDone ? 0 : 1 },
          failuresInARow: isDone ? 0 : { increment: isAtFault ? 1 : 0 },
        },
        select: { failuresInARow: true },
      });
      return failuresInARow;
    });
  }

  /** Recent ones stay whatever their number: they are what the rate is counted from, and what keeps an event from firing twice. */
  async prune(): Promise<void> {
    await this.db.$executeRaw`
      DELETE FROM lodewright_orchestrator.rule_firings WHERE id IN (
        SELECT id FROM (SELECT id, created_at, row_number() OVER (PARTITION BY rule_id ORDER BY sequence DESC) AS place
          FROM lodewright_orchestrator.rule_firings) ranked
        WHERE created_at < now() - interval '7 days'
          OR (place > ${RULE_LIMITS.firings} AND created_at < now() - interval '5 minutes'))`;
  }
}
