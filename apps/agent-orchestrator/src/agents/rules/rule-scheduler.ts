import { type InputOf, RULE_LIMITS, ruleTriggered } from '@lodewright/contracts';
import { Handles, inBackground, log, type Origin, SettingsStore, withRequestId } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from '../../database/database.ts';
import { Firings } from './firings.ts';
import { RuleRunner } from './rule-runner.ts';
import { triggersOf } from './rule-scope.ts';
import { RuleSwitch } from './rule-switch.ts';
import { nextTick, ticksBetween } from './schedule.ts';

const STALE_MS = RULE_LIMITS.staleSeconds * 1000;
const MAX_AT_ONCE = 8;
/** How soon work is noticed that another replica has saved, or left. */
const LOOK_MS = 1_000;
const PRUNE_MS = 60_000;
const STOP_GRACE_MS = 5_000;

/** Turns events and the clock into firings, and has them run. Any replica may do any of it. */
@Injectable()
export class RuleScheduler implements OnModuleDestroy {
  private timer = setTimeout(() => void this.look(), LOOK_MS).unref();
  private readonly pruner = setInterval(
    () => inBackground('delete old firings', this.firings.prune()),
    PRUNE_MS,
  ).unref();
  /** Rules that may have a firing to take. */
  private readonly wanted = new Set<string>();
  private readonly running = new Map<string, Promise<void>>();
  private isStopping = false;

  constructor(
    private readonly db: Database,
    private readonly firings: Firings,
    private readonly rules: RuleSwitch,
    private readonly runner: RuleRunner,
    private readonly settings: SettingsStore,
  ) {}

  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    clearTimeout(this.timer);
    clearInterval(this.pruner);
    await Promise.race([Promise.all(this.running.values()), sleep(STOP_GRACE_MS, undefined, { ref: false })]);
  }

  @Handles(ruleTriggered)
  async hear({ id, happening, chain, rules }: InputOf<typeof ruleTriggered>, { serverId }: Origin): Promise<void> {
    const idsOf = (some: typeof rules): string[] => some.map((rule) => rule.id);
    const meant = rules.filter(({ isUnproved }) => !isUnproved);
    if (Date.now() - Date.parse(happening.at) > STALE_MS)
      await this.firings.countSkipped(serverId, idsOf(meant), 'stale');
    else if (meant.length > 0) this.want(await this.firings.add(serverId, { key: id, happening, chain, rules: meant }));
    await this.firings.countSkipped(serverId, idsOf(rules.filter(({ isUnproved }) => isUnproved)), 'unproved');
  }

  /** One firing of a rule, and then it goes to the back, so that a busy rule cannot keep the others waiting. */
  private want(ruleIds: string[]): void {
    for (const id of ruleIds) this.wanted.add(id);
    for (const id of this.wanted) {
      if (this.isStopping || this.running.size >= MAX_AT_ONCE) return;
      if (this.running.has(id)) continue;
      this.wanted.delete(id);
      const turn = this.takeTurn(id);
      inBackground('run a rule', turn);
      const next = (mayHaveMore: boolean): void => {
        this.running.delete(id);
        this.want(mayHaveMore ? [id] : []);
      };
      this.running.set(id, turn.catch(() => false).then(next));
    }
  }

  private async takeTurn(ruleId: string): Promise<boolean> {
    const firing = await this.firings.claim(ruleId);
    if (firing) await withRequestId(firing.id, () => this.runner.run(firing));
    return firing !== null;
  }

  private async look(): Promise<void> {
    const nextAt = await this.tend().catch(
      (error: Error) => void log.debug(`Rules could not be tended: ${error.message}`),
    );
    const waitMs = Math.min(LOOK_MS, Math.max(0, (nextAt ?? Infinity) - Date.now()));
    if (!this.isStopping) this.timer = setTimeout(() => void this.look(), waitMs).unref();
  }

  /** Returns when there is next something to do. */
  private async tend(): Promise<number | undefined> {
    const servers = Object.keys(this.settings.current.servers);
    const [{ tick, queued, lost }] = await this.db.$queryRaw<[{ tick: Date | null; queued: string[]; lost: string[] }]>`
      SELECT (SELECT min(next_tick_at) FROM lodewright_orchestrator.rules WHERE server_id = ANY(${servers}::text[])) AS tick,
        ARRAY(SELECT DISTINCT rule_id::text FROM lodewright_orchestrator.rule_firings WHERE status = 'queued') AS queued,
        ARRAY(SELECT id::text FROM lodewright_orchestrator.rule_firings WHERE status = 'running' AND lease_until < now()) AS lost`;
    if (lost.length > 0)
      await this.rules.interrupt(
        { id: { in: lost } },
        'agent-orchestrator stopped during it, and it is not run again.',
      );
    this.want(queued);
    if (!tick || tick.getTime() > Date.now()) return tick?.getTime();
    await this.tick(servers);
    return Date.now();
  }

  private async tick(servers: string[]): Promise<void> {
    const now = Date.now();
    const rules = await this.db.rule.findMany({
      where: { nextTickAt: { lte: new Date(now) }, serverId: { in: servers } },
      select: { id: true, serverId: true, on: true, switchedAt: true, timeZone: true, nextTickAt: true },
    });
    for (const rule of rules) {
      const { id, serverId, nextTickAt } = rule;
      const schedule = { ...rule, on: triggersOf(rule) };
      // Of several replicas, the one that moves the time on has these ticks.
      const { count } = await this.db.rule.updateMany({
        where: { id, nextTickAt },
        data: { nextTickAt: nextTick(schedule, now) },
      });
      if (count === 0) continue;
      const { due, missed } = ticksBetween(schedule, nextTickAt?.getTime() ?? now, now, STALE_MS);
      await this.firings.countSkipped(serverId, [id], 'stale', missed);
      for (const { kind, trigger, at } of due) {
        const happening = { kind, at: new Date(at).toISOString(), proved: true };
        this.want(
          await this.firings.add(serverId, { key: `${trigger} ${at}`, happening, chain: [], rules: [{ id, trigger }] }),
        );
      }
    }
  }
}
