import { type Principal, weighCall, type Weight } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { SchematicUploads } from '../workspace/schematic-uploads.ts';
import type { CheckedCall, HoldReason } from './approvals.ts';
import { MAX_PLAYERS_AREA, requireAreaWithinLimit } from './area-limits.ts';

type Amounts = Record<'blocks' | 'items' | 'mobs' | 'land', number>;
type Judgement = Partial<Amounts> & { harm?: Weight['harm'] };

const UNITS: Record<keyof Amounts, string> = {
  blocks: 'blocks set',
  items: 'items given',
  mobs: 'mobs summoned',
  land: 'square blocks of remembered areas',
};
const KINDS = Object.keys(UNITS) as (keyof Amounts)[];

/** What a vote winner may do with nobody asked, under `prompt-vote.powers: safe`. A tool with no policy waits. */
@Injectable()
export class WinnerPowers {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
    private readonly bus: Bus,
    private readonly uploads: SchematicUploads,
  ) {}

  limits({ role }: Principal): boolean {
    return role === 'vote-winner' && this.settings.current['prompt-vote'].powers === 'safe';
  }

  /** Why the call must wait. If it need not, its size is added to the run's. */
  async ofCall(call: CheckedCall): Promise<HoldReason | undefined> {
    if (!this.limits(call.context.principal) || call.policy === 'undo' || call.policy === 'rule') return undefined;
    const { harm, ...amounts } = await this.judge(call);
    const reason = harm ?? (await this.spend(call.context.runId ?? call.context.id, amounts));
    return reason === undefined ? undefined : { rule: 'powers', reason };
  }

  private async judge({ context, tool, input, policy }: CheckedCall): Promise<Judgement> {
    const { serverId, principal } = context;
    if (policy === 'edit') {
      const schematic = await this.uploads.send(input.file, context);
      return this.bus.request(weighCall, serverId, { tool, input, schematic, principal });
    }
    if (typeof policy !== 'object') return { harm: 'No undo takes it back, and it is not known to be harmless.' };
    if ('harm' in policy) return policy;
    requireAreaWithinLimit(policy.area, principal);
    return { land: policy.area.reduce((x, z) => x * z) };
  }

  /** Under a lock, so that a script's parallel calls, and a run and its rules, cannot each spend the whole allowance. */
  private async spend(id: string, amounts: Partial<Amounts>): Promise<string | undefined> {
    if (KINDS.every((kind) => !amounts[kind])) return undefined;
    const blocks = this.settings.current.approvals['vote-winner']['edits-over-blocks'];
    const limits = { blocks: blocks < 0 ? Infinity : blocks, items: 640, mobs: 10, land: (MAX_PLAYERS_AREA + 1) ** 2 };
    return this.db.$transaction(async (db) => {
      const [row] = await db.context.updateManyAndReturn({ where: { id }, data: { lastUsedAt: new Date() } });
      if (!row) return 'The run whose allowance it would spend is no longer on record.';
      const total = { blocks: 0, items: 0, mobs: 0, land: 0, ...(row.spent as Amounts | null) };
      for (const kind of KINDS) total[kind] += amounts[kind] ?? 0;
      const over = KINDS.find((kind) => (amounts[kind] ?? 0) > 0 && total[kind] > limits[kind]);
      if (!over) return void (await db.context.update({ where: { id }, data: { spent: total } }));
      const [reached, limit] = [total[over], limits[over]].map((number) => number.toLocaleString('en'));
      return `It can bring this run to ${reached} ${UNITS[over]}, and ${limit} need no yes.`;
    });
  }
}
