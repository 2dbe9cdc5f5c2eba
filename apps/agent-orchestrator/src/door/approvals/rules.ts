import type { Settings } from '@lodewright/config';
import { type Approval, type assessForce, matchCommand, type OutputOf, type Principal } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import {
  buildStructure,
  editTool,
  fillBlocks,
  runConsoleCommand,
  type ToolDefinition,
  type ToolInput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { onRecord } from '../audit/on-record.ts';
import type { Context } from '../contexts/contexts.ts';
import { SchematicUploads } from '../workspace/schematic-uploads.ts';
import { ForceRule } from './force-rule.ts';
import { spellOut } from './spell-out.ts';
import { WinnerPowers } from './winner-powers.ts';

/** Why a call must wait, and what the approver is shown. */
export type ApprovalRequest = Pick<Approval, 'tool' | 'rule' | 'reason' | 'what'> & {
  forViewers?: string;
  places?: Place[];
};

export type Place = OutputOf<typeof assessForce>['places'][number];

type Rules = Settings['approvals']['admin'];

// An undo is not among them: it puts back only what stood there before, and is wanted in a hurry.
const EDITING: ToolDefinition[] = [runConsoleCommand, fillBlocks, buildStructure];

@Injectable()
export class ApprovalRules {
  constructor(
    private readonly settings: SettingsStore,
    private readonly force: ForceRule,
    private readonly builds: SchematicUploads,
    private readonly bus: Bus,
    private readonly powers: WinnerPowers,
  ) {}

  /** Throws for a command that the gate refuses or a bad blueprint, so that nobody is asked about those. */
  async ofCall(context: Context, tool: ToolDefinition, input: unknown): Promise<ApprovalRequest | undefined> {
    const forced = await this.force.ofCall(context, tool, input);
    if (forced) return forced;
    return (await this.ofSettings(context, tool, input)) ?? (await this.ofPowers(context, tool, input));
  }

  private async ofPowers(context: Context, tool: ToolDefinition, input: unknown): Promise<ApprovalRequest | undefined> {
    const reason = await this.powers.reasonToHold(context, tool, input);
    if (reason === undefined) return undefined;
    const what = spellOut(tool === runConsoleCommand ? (input as ToolInput<typeof runConsoleCommand>).command : input);
    const forViewers = tool === editTool ? spellOut(onRecord(tool.name, input)) : undefined;
    return { tool: tool.name, rule: 'powers', reason, what, forViewers };
  }

  private async ofSettings(
    context: Context,
    tool: ToolDefinition,
    input: unknown,
  ): Promise<ApprovalRequest | undefined> {
    const rules = this.rulesFor(context.principal);
    if (!rules) return undefined;
    if (tool === editTool) {
      if (!rules['file-changes'] || (input as ToolInput<typeof editTool>).command === 'view') return undefined;
      const shown = { what: spellOut(input), forViewers: spellOut(onRecord(tool.name, input)) };
      return { tool: tool.name, rule: 'file-changes', reason: 'It changes a file.', ...shown };
    }
    if (!EDITING.includes(tool)) return undefined;
    const command = tool === runConsoleCommand ? (input as ToolInput<typeof runConsoleCommand>).command : undefined;
    const request = (rule: ApprovalRequest['rule'], reason: string): ApprovalRequest => ({
      tool: tool.name,
      rule,
      reason: reason + ((input as { force: boolean }).force ? " It is forced, so others' areas do not stop it." : ''),
      what: spellOut(command ?? input),
    });
    if (command !== undefined && rules.commands.length > 0) {
      const { matches } = await this.bus.request(matchCommand, context.serverId, { command, names: rules.commands });
      if (matches) return request('commands', 'It runs a listed command.');
    }
    const limit = rules['edits-over-blocks'];
    if (limit < 0) return undefined;
    const blocks = await this.builds.measure(tool.name, input, context);
    if (blocks === null) return request('edits-over-blocks', 'It edits a place that cannot be measured or undone.');
    return blocks > limit ? request('edits-over-blocks', `It sets ${blocks.toLocaleString('en')} blocks.`) : undefined;
  }

  /** Claude Code's own file tools do not pass the door, so such a run is approved as a whole. */
  ofCodeRun(principal: Principal, run: { directory: string | null; prompt: string }): ApprovalRequest | undefined {
    const isListed = this.rulesFor(principal)?.['file-changes'];
    if (!isListed && !this.powers.limits(principal)) return undefined;
    const what = spellOut({ directory: run.directory, prompt: run.prompt });
    const rule = isListed ? 'file-changes' : 'powers';
    return { tool: 'claude_code', rule, reason: 'It may change any file in its directory.', what };
  }

  /** The other roles have no commands and no edits, and triage only proposes its changes. */
  private rulesFor({ role }: Principal): Rules | undefined {
    const hasRules = role === 'vote-winner' || role === 'operator' || role === 'admin';
    return hasRules ? this.settings.current.approvals[role] : undefined;
  }
}
