import { type Principal, weighCall, type Weight } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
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
  // A run stays on one replica, and is never resumed.
  private readonly spent = new LRUCache<string, Amounts>({ max: 10_000 });

  constructor(
    private readonly settings: SettingsStore,
    private readonly bus: Bus,
    private readonly uploads: SchematicUploads,
  ) {}

  limits({ role }: Principal): boolean {
    return role === 'vote-winner' && this.settings.current['prompt-vote'].powers === 'safe';
  }

  /** Why the call must wait. If it need not, its size is added to the run's. */
  async ofCall(call: CheckedCall): Promise<HoldReason | undefined> {
    if (!this.limits(call.context.principal) || call.policy === 'undo') return undefined;
    const { harm, ...amounts } = await this.judge(call);
    const reason = harm ?? this.spend(call.context.id, amounts);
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

  /** With no wait between the check and the sum, so that a script's parallel calls cannot share one allowance. */
  private spend(contextId: string, amounts: Partial<Amounts>): string | undefined {
    const blocks = this.settings.current.approvals['vote-winner']['edits-over-blocks'];
    const limits = { blocks: blocks < 0 ? Infinity : blocks, items: 640, mobs: 10, land: (MAX_PLAYERS_AREA + 1) ** 2 };
    const total = { blocks: 0, items: 0, mobs: 0, land: 0, ...this.spent.get(contextId) };
    for (const kind of KINDS) total[kind] += amounts[kind] ?? 0;
    const over = KINDS.find((kind) => (amounts[kind] ?? 0) > 0 && total[kind] > limits[kind]);
    if (!over) return void this.spent.set(contextId, total);
    const [reached, limit] = [total[over], limits[over]].map((number) => number.toLocaleString('en'));
    return `It can bring this run to ${reached} ${UNITS[over]}, and ${limit} need no yes.`;
  }
}
