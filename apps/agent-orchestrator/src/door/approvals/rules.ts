import type { Settings } from '@lodewright/config';
import { matchCommand, measureEdit, type Principal } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import type { ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { irreversibleIn } from '../audit/irreversible.ts';
import { onRecord } from '../audit/on-record.ts';
import type { Context } from '../contexts/contexts.ts';
import { SchematicUploads } from '../workspace/schematic-uploads.ts';
import { AdminRule } from './admin-rule.ts';
import type { ApprovalRequest, CheckedCall, HoldReason } from './approvals.ts';
import { ForceRule } from './force-rule.ts';
import { spellOut } from './spell-out.ts';
import { WinnerPowers } from './winner-powers.ts';

const AFTER_PICTURE: HoldReason = {
  rule: 'picture',
  reason: 'It has seen a picture of the world, where blocks can spell words, and no undo takes this call back.',
};

@Injectable()
export class ApprovalRules {
  constructor(
    private readonly settings: SettingsStore,
    private readonly admin: AdminRule,
    private readonly force: ForceRule,
    private readonly uploads: SchematicUploads,
    private readonly bus: Bus,
    private readonly powers: WinnerPowers,
  ) {}

  /** Throws for a command that the gate refuses or a bad blueprint, so that nobody is asked about those. */
  async ofCall(
    context: Context,
    tool: ToolDefinition,
    input: unknown,
    hasSeenWorld: boolean,
  ): Promise<ApprovalRequest | undefined> {
    const policy = typeof tool.approval === 'function' ? tool.approval(input) : tool.approval;
    if (tool.effect === 'read' || policy === 'harmless') return undefined;
    const isUndoable = (): boolean =>
      (policy === 'edit' || policy === 'undo') && !irreversibleIn(tool.name, input, false);
    const call = { context, tool: tool.name, input, policy } as CheckedCall;
    const hold =
      (await this.admin.ofCall(call)) ??
      (await this.force.ofCall(call)) ??
      (await this.ofSettings(call)) ??
      (hasSeenWorld && tool.effect === 'privileged' && !isUndoable() ? AFTER_PICTURE : await this.powers.ofCall(call));
    if (!hold) return undefined;
    const what = spellOut(policy === 'edit' ? (call.input.command ?? input) : input);
    const forViewers = policy === 'file-change' ? spellOut(onRecord(tool.name, input)) : undefined;
    return { ...hold, tool: tool.name, what, forViewers };
  }

  private async ofSettings({ context, tool, input, policy }: CheckedCall): Promise<HoldReason | undefined> {
    const rules = this.rulesFor(context.principal);
    if (policy === 'file-change' && rules?.['file-changes'])
      return { rule: 'file-changes', reason: 'It changes a file.' };
    if (policy !== 'edit' || !rules) return undefined;

    const { command, force } = input;
    const hold = (rule: HoldReason['rule'], reason: string): HoldReason => ({
      rule,
      reason: reason + (force ? " It is forced, so others' areas do not stop it." : ''),
    });
    if (command !== undefined && rules.commands.length > 0) {
      const { matches } = await this.bus.request(matchCommand, context.serverId, { command, names: rules.commands });
      if (matches) return hold('commands', 'It runs a listed command.');
    }
    const limit = rules['edits-over-blocks'];
    if (limit < 0) return undefined;
    const schematic = await this.uploads.send(input.file, context);
    const { blocks } = await this.bus.request(measureEdit, context.serverId, { tool, input, schematic });
    if (blocks === null) return hold('edits-over-blocks', 'It edits a place that cannot be measured or undone.');
    return blocks > limit ? hold('edits-over-blocks', `It sets ${blocks.toLocaleString('en')} blocks.`) : undefined;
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
  private rulesFor({ role }: Principal): Settings['approvals']['admin'] | undefined {
    const hasRules = role === 'vote-winner' || role === 'operator' || role === 'admin';
    return hasRules ? this.settings.current.approvals[role] : undefined;
  }
}
