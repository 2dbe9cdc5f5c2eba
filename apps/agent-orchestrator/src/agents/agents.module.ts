import { Module, type OnModuleInit, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { DoorModule } from '../door/door.module.ts';
import { ModelsModule } from '../models/models.module.ts';
import { type Agent, type RunKind, RunKinds } from '../runs/run-kinds.ts';
import { RunsModule } from '../runs/runs.module.ts';
import { ToolsModule } from '../tools/tools.module.ts';
import { ClaudeCodeRunner } from './claude-code/claude-code-runner.ts';
import { CodeAgent } from './claude-code/code-agent.ts';
import { Installer } from './claude-code/installer.ts';
import { McpAgent } from './claude-code/mcp-agent.ts';
import { RunFolders } from './claude-code/run-folders.ts';
import { CompanionModule } from './companion/companion.module.ts';
import { ToolLoop } from './loop/tool-loop.ts';
import { AdminReports } from './operator/admin-reports.ts';
import { OperatorAgent } from './operator/operator-agent.ts';
import { OperatorCommands } from './operator/operator-commands.ts';
import { SettingsReload } from './operator/settings-reload.ts';
import { WinningPrompts } from './operator/winning-prompts.ts';
import { RulesModule } from './rules/rules.module.ts';
import { ErrorGroups } from './triage/error-groups.ts';
import { TriageAgent } from './triage/triage-agent.ts';
import { Triage } from './triage/triage.ts';

/** The kinds of run that queue. The companion's start at once, each with what it answers. */
const AGENTS: Record<RunKind, Type<Agent>> = {
  api: OperatorAgent,
  mcp: McpAgent,
  code: CodeAgent,
  triage: TriageAgent,
};

@Module({
  imports: [CompanionModule, RulesModule, RunsModule, ToolsModule, DoorModule, ModelsModule],
  controllers: [OperatorCommands, WinningPrompts],
  providers: [
    ...Object.values(AGENTS),
    ...[ToolLoop, AdminReports, SettingsReload, ClaudeCodeRunner, RunFolders, Installer, ErrorGroups, Triage],
  ],
})
export class AgentsModule implements OnModuleInit {
  constructor(
    private readonly kinds: RunKinds,
    private readonly module: ModuleRef,
  ) {}

  onModuleInit(): void {
    for (const [kind, agent] of Object.entries(AGENTS)) this.kinds.agents.set(kind, this.module.get(agent));
  }
}
