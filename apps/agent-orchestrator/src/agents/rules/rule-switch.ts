import { log } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import type { Prisma, Rule } from '../../generated/client.ts';
import { RunsService } from '../../runs/runs.service.ts';
import { triggersOf } from './rule-scope.ts';
import { RuleSync } from './rule-sync.ts';
import { nextTick } from './schedule.ts';

export interface Stop {
  for: 'failures' | 'loop' | 'author' | 'all';
  because: string;
}

/** The columns of a rule that starts afresh now. */
export function switchedOn(
  rule: Pick<Rule, 'on' | 'timeZone'>,
): Pick<Rule, 'enabled' | 'switchedAt' | 'nextTickAt' | 'failuresInARow' | 'stoppedFor' | 'stoppedBecause'> {
  const switchedAt = new Date();
  const nextTickAt = nextTick({ on: triggersOf(rule), timeZone: rule.timeZone, switchedAt }, switchedAt.getTime());
  return { enabled: true, switchedAt, nextTickAt, failuresInARow: 0, stoppedFor: null, stoppedBecause: null };
}

/** Stops and removes rules, with whatever they are doing. */
@Injectable()
export class RuleSwitch {
  constructor(
    private readonly db: Database,
    private readonly runs: RunsService,
    private readonly sync: RuleSync,
  ) {}

  /** Returns how many it changed. With no `stop`, it is by hand. */
  async switchOff(where: Prisma.RuleWhereInput, stop?: Stop): Promise<number> {
    const rules = await this.db.rule.updateManyAndReturn({
      where,
      data: {
        ...{ enabled: false, nextTickAt: null, switchedAt: new Date() },
        ...{ stoppedFor: stop?.for ?? null, stoppedBecause: stop?.because ?? null },
      },
      select: { id: true, serverId: true },
    });
    if (stop)
      for (const { id, serverId } of rules)
        log.info({ rule: id, server: serverId, cause: stop.for }, 'Switched a rule off');
    await this.interrupt({ ruleId: { in: rules.map(({ id }) => id) } }, 'The rule was switched off.');
    await this.cancelRunsOf(rules);
    for (const serverId of new Set(rules.map((rule) => rule.serverId))) await this.sync.send(serverId);
    return rules.length;
  }

  /** False if the connector has yet to clear away what they showed. */
  async remove(where: Prisma.RuleWhereInput & { serverId: string }): Promise<boolean> {
    // First, so that no firing starts between the next two steps.
    const data = { enabled: false, nextTickAt: null };
    const rules = await this.db.rule.updateManyAndReturn({ where, data, select: { id: true } });
    if (rules.length === 0) return true;
    await this.interrupt({ rule: where }, 'The rule was removed.');
    await this.cancelRunsOf(rules);
    await this.db.rule.deleteMany({ where });
    return this.sync.send(where.serverId);
  }

  /** Drops the firings that wait. One that runs loses its context, so the door refuses its next change, on any replica. */
  async interrupt(where: Prisma.RuleFiringWhereInput, error: string): Promise<void> {
    await this.db.ruleFiring.deleteMany({ where: { AND: [where, { status: 'queued' }] } });
    const running = await this.db.ruleFiring.updateManyAndReturn({
      where: { AND: [where, { status: 'running' }] },
      data: { status: 'interrupted', error: `${error} Its state is as before.` },
      select: { id: true },
    });
    if (running.length > 0) await this.db.context.deleteMany({ where: { id: { in: running.map(({ id }) => id) } } });
  }

  /** Those that they started with `ask_agent`. */
  private async cancelRunsOf(rules: Pick<Rule, 'id'>[]): Promise<void> {
    if (rules.length > 0)
      await this.runs.cancel({ OR: rules.map(({ id }) => ({ principal: { path: ['rule', 'id'], equals: id } })) });
  }
}
