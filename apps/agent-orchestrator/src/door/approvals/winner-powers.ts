import type { Weight } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import {
  broadcastMessage,
  buildStructure,
  eat,
  editCancel,
  editTool,
  equipItem,
  executeCode,
  explore,
  fillBlocks,
  follow,
  forgetMemory,
  gesture,
  goalAdd,
  goalUpdate,
  jobCancel,
  lookAt,
  memorise,
  memoryUpdate,
  memoryVerify,
  observe,
  remember,
  runConsoleCommand,
  sleep,
  type ToolDefinition,
  type ToolInput,
  travelTo,
  undo,
  undoRun,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Context } from '../contexts/contexts.ts';
import { SchematicUploads } from '../workspace/schematic-uploads.ts';
import { MAX_PLAYERS_AREA, requireAreaWithinLimit, sidesOfArea } from './area-limits.ts';

/** They change only the winner's own records and edits, or move the bot. A script's calls are judged one by one. */
const HARMLESS: ToolDefinition[] = [
  ...[broadcastMessage, executeCode, undo, undoRun, editCancel],
  ...[remember, memoryUpdate, forgetMemory, goalAdd, goalUpdate, observe, memoryVerify],
  ...[lookAt, equipItem, sleep, travelTo, follow, explore, jobCancel],
];

type Amounts = Record<'blocks' | 'items' | 'mobs' | 'land', number>;
type Judgement = Partial<Amounts> & { harm?: Weight['harm'] };

const UNITS: Record<keyof Amounts, string> = {
  blocks: 'blocks set',
  items: 'items given',
  mobs: 'mobs summoned',
  land: 'square blocks of remembered areas',
};
const KINDS = Object.keys(UNITS) as (keyof Amounts)[];

/** What a vote winner may do with nobody asked, under `prompt-vote.powers: safe`. A tool with no rule here waits. */
@Injectable()
export class WinnerPowers {
  // A run stays on one replica, and is never resumed.
  private readonly spent = new LRUCache<string, Amounts>({ max: 10_000 });

  constructor(
    private readonly settings: SettingsStore,
    private readonly builds: SchematicUploads,
  ) {}

  limits({ role }: Context['principal']): boolean {
    return role === 'vote-winner' && this.settings.current['prompt-vote'].powers === 'safe';
  }

  /** Why the call must wait. If it need not, its size is added to the run's. */
  async reasonToHold(context: Context, tool: ToolDefinition, input: unknown): Promise<string | undefined> {
    if (!this.limits(context.principal) || tool.effect === 'read' || HARMLESS.includes(tool)) return undefined;
    const { harm, ...amounts } = await this.judge(context, tool, input);
    return harm ?? this.spend(context.id, amounts);
  }

  private async judge(context: Context, tool: ToolDefinition, input: unknown): Promise<Judgement> {
    if (tool === runConsoleCommand || tool === fillBlocks || tool === buildStructure)
      return this.builds.weigh(tool.name, input, context);
    if (tool === memorise) {
      const { item, location } = input as ToolInput<typeof memorise>;
      if (item !== undefined) return { harm: "It stores a copy of an item in the world's data." };
      requireAreaWithinLimit(location, context.principal);
      return { land: sidesOfArea(location)?.reduce((x, z) => x * z) };
    }
    if (tool === gesture)
      return (input as ToolInput<typeof gesture>).kind === 'hit' ? { harm: 'It hits a player.' } : {};
    // A named item may be a precious one that it carries for somebody.
    if (tool === eat && (input as ToolInput<typeof eat>).item === undefined) return {};
    if (tool === editTool && (input as ToolInput<typeof editTool>).command === 'view') return {};
    return { harm: 'No undo takes it back, and it is not known to be harmless.' };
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
