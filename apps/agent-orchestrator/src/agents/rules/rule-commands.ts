import { outside, plainWording, type Player } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { triggersOf } from './rule-scope.ts';
import { RuleSwitch, switchedOn } from './rule-switch.ts';
import { RuleSync } from './rule-sync.ts';
import { summaryOf } from './summary.ts';

const MAX_LISTED = 15;
const MAX_LINE = 400;

const plain = (text: string): string => outside(plainWording(text).slice(0, MAX_LINE));
const counted = (count: number): string => `${count} ${count === 1 ? 'rule' : 'rules'}`;

/** `admin rules`, as MiniMessage. It needs no model. */
@Injectable()
export class RuleCommands {
  constructor(
    private readonly db: Database,
    private readonly rules: RuleSwitch,
    private readonly sync: RuleSync,
  ) {}

  async list(serverId: string): Promise<string> {
    const [count, rules] = await Promise.all([
      this.db.rule.count({ where: { serverId } }),
      this.db.rule.findMany({ where: { serverId }, omit: { state: true }, orderBy: { key: 'asc' }, take: MAX_LISTED }),
    ]);
    if (count === 0) return '<gray>There are no rules. Ask for one: !agent welcome new players with a kit';
    const lines = rules.map((rule) => {
      const status = rule.enabled ? '<green>on</green>' : '<red>off</red>';
      const text = rule.stoppedBecause ?? summaryOf({ ...rule, on: triggersOf(rule) });
      return `${status} ${plain(rule.name)} <gray>${plain(text)} Fired: ${rule.fired}.</gray>`;
    });
    const rest = count > MAX_LISTED ? [`<gray>The dashboard has all ${count}.`] : [];
    return [...lines, ...rest].join('<newline>');
  }

  async switchAllOff(serverId: string, { name }: Player): Promise<string> {
    const because = `${outside(name)} switched all rules off.`;
    const count = await this.rules.switchOff({ serverId, enabled: true }, { for: 'all', because });
    return count === 0
      ? '<gray>No rule is on.'
      : `<gray>Switched off ${counted(count)}. !admin rules on takes that back.`;
  }

  /** Only those that `admin rules off` stopped. */
  async switchBackOn(serverId: string): Promise<string> {
    const where = { serverId, stoppedFor: 'all' };
    const rules = await this.db.rule.findMany({ where, select: { id: true, on: true, timeZone: true } });
    for (const rule of rules)
      await this.db.rule.updateMany({ where: { ...where, id: rule.id }, data: switchedOn(rule) });
    await this.sync.send(serverId);
    return rules.length === 0
      ? '<gray>No rule was stopped by !admin rules off. Ask the agent to switch one on.'
      : `<gray>Switched ${counted(rules.length)} back on.`;
  }
}
