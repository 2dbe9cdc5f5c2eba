import { plainWording, playerOf, type Principal, type WatchedRule, watchForRules } from '@lodewright/contracts';
import { Bus, log, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import type { Rule } from '../../generated/client.ts';
import { Scripts } from '../../tools/sandbox/scripts.ts';
import { triggersOf } from './rule-scope.ts';
import { nextTick } from './schedule.ts';

const FIRST_AFTER_MS = 3_000;
const EVERY_MS = 30_000;
const RETRY_MS = 2_000;

const select = {
  ...{ id: true, name: true, enabled: true, on: true, author: true, timeZone: true, nextTickAt: true },
  ...{ stoppedFor: true, stoppedBecause: true, switchedAt: true },
} as const;
type Row = Pick<Rule, keyof typeof select>;

function watched({ id, name, enabled, on, author, stoppedFor, stoppedBecause, switchedAt }: Row): WatchedRule {
  const rule = { id, enabled, on: triggersOf({ on }) };
  if (!stoppedBecause || stoppedFor === 'all') return rule;
  const text = plainWording(`The rule ${name} was switched off. ${stoppedBecause}`);
  // One who has lost their rights can do nothing about it, so the operators are told.
  const uuid = stoppedFor === 'author' ? undefined : playerOf(author as Principal)?.uuid;
  return { ...rule, notice: { id: `${id} ${switchedAt.getTime()}`, text, uuid } };
}

/** Tells each connector its server's rules: after every change, and now and then in case one was missed. */
@Injectable()
export class RuleSync implements OnModuleDestroy {
  private timer = setTimeout(() => void this.sendAll(), FIRST_AFTER_MS).unref();
  private readonly retries = new Map<string, NodeJS.Timeout>();
  private readonly serversWithRules = new Set<string>();
  private isStopping = false;

  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly scripts: Scripts,
    private readonly settings: SettingsStore,
  ) {}

  onModuleDestroy(): void {
    this.isStopping = true;
    for (const timer of [this.timer, ...this.retries.values()]) clearTimeout(timer);
  }

  /** False if the connector did not answer. It is then tried again until it does. */
  async send(serverId: string): Promise<boolean> {
    clearTimeout(this.retries.get(serverId));
    if (await this.trySending(serverId)) return true;
    if (!this.isStopping && serverId in this.settings.current.servers)
      this.retries.set(serverId, setTimeout(() => void this.send(serverId), RETRY_MS).unref());
    return false;
  }

  private async sendAll(): Promise<void> {
    for (const serverId of Object.keys(this.settings.current.servers))
      if (!this.isStopping) await this.trySending(serverId);
    if (!this.isStopping) this.timer = setTimeout(() => void this.sendAll(), EVERY_MS).unref();
  }

  private async trySending(serverId: string): Promise<boolean> {
    try {
      // The time comes first, so a list is at least as new as it says.
      const [{ now }] = await this.db.$queryRaw<[{ now: Date }]>`SELECT clock_timestamp() AS now`;
      const rows = await this.db.rule.findMany({ where: { serverId }, select, orderBy: { key: 'asc' } });
      this.serversWithRules[rows.some(({ enabled }) => enabled) ? 'add' : 'delete'](serverId);
      this.scripts.workers.keepOneReady(this.serversWithRules.size > 0);
      const { timeZone } = await this.bus.request(watchForRules, serverId, {
        rules: rows.map(watched),
        readAt: now.getTime(),
      });
      if (timeZone) for (const row of rows) if (row.timeZone !== timeZone) await this.moveTo(row, timeZone);
      return true;
    } catch (error) {
      log.debug({ server: serverId }, `The connector was not told its rules: ${(error as Error).message}`);
      return false;
    }
  }

  /** As when summer time begins on a server whose zone is known only from its log. */
  private async moveTo(row: Row, timeZone: string): Promise<void> {
    const { id, enabled, switchedAt, nextTickAt: before } = row;
    const nextTickAt = enabled ? nextTick({ on: triggersOf(row), switchedAt, timeZone }, Date.now()) : null;
    await this.db.rule.updateMany({ where: { id, switchedAt, nextTickAt: before }, data: { timeZone, nextTickAt } });
  }
}
