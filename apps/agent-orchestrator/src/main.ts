import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { ClaudeCodeAgent } from './agents/claude-code/claude-code-agent.ts';
import { Installer } from './agents/claude-code/installer.ts';
import { RunFolders } from './agents/claude-code/run-folders.ts';
import { BotStops } from './agents/companion/orders/bot-stops.ts';
import { companion } from './agents/companion/providers.ts';
import { ApiRunner } from './agents/loop/tool-loop.ts';
import { OperatorCommands } from './agents/operator/operator-commands.ts';
import { SettingsReload } from './agents/operator/settings-reload.ts';
import { WinningPrompts } from './agents/operator/winning-prompts.ts';
import { ErrorGroups } from './agents/triage/error-groups.ts';
import { Triage } from './agents/triage/triage.ts';
import { Database } from './database/database.ts';
import { Retention } from './database/retention.ts';
import { approvals } from './door/approvals/providers.ts';
import { Audit } from './door/audit/audit.ts';
import { Contexts } from './door/contexts/contexts.ts';
import { DoorController } from './door/door.controller.ts';
import { Door } from './door/door.ts';
import { HiddenTexts } from './door/hidden-text/hidden-texts.ts';
import { TagArguments } from './door/hidden-text/tag-arguments.ts';
import { Workspace } from './door/workspace/workspace.ts';
import { Models } from './models/models.ts';
import { ModelCalls } from './runs/model-calls.ts';
import { undo } from './runs/providers.ts';
import { QueueMetrics } from './runs/queue-metrics.ts';
import { RunEndings } from './runs/run-endings.ts';
import { RunQueue } from './runs/run-queue.ts';
import { RunsController } from './runs/runs.controller.ts';
import { RunsService } from './runs/runs.service.ts';
import { UsageTracker } from './runs/usage/usage-tracker.ts';
import { WorkspaceRouter } from './runs/workspace-router.ts';
import { ContextTools } from './tools/context/context-tools.ts';
import { FileChanges } from './tools/files/changes.ts';
import { FileTools } from './tools/files/file-tools.ts';
import { Brief } from './tools/goals/brief.ts';
import { GoalTools } from './tools/goals/goal-tools.ts';
import { NamedTools } from './tools/memories/named-tools.ts';
import { NoteTools } from './tools/memories/note-tools.ts';
import { Worlds } from './tools/memories/worlds.ts';
import { Sandbox } from './tools/sandbox/sandbox.ts';
import { Skills } from './tools/sandbox/skills.ts';

const door = [Door, Contexts, HiddenTexts, TagArguments, Audit, Retention];
const tools = [ContextTools, Worlds, NamedTools, NoteTools, GoalTools, Brief, Sandbox, Skills];
const files = [Workspace, FileChanges, FileTools, RunFolders, ErrorGroups, Triage];
const queue = [RunQueue, WorkspaceRouter, QueueMetrics];
const runs = [
  Models,
  ...queue,
  RunsService,
  RunEndings,
  ApiRunner,
  ModelCalls,
  ClaudeCodeAgent,
  Installer,
  UsageTracker,
];

@Module({
  controllers: [DoorController, RunsController, WinningPrompts, OperatorCommands, BotStops],
  providers: [Database, SettingsReload, ...door, ...tools, ...files, ...runs, ...companion, ...undo, ...approvals],
})
class OrchestratorModule {}

startService({ name: 'agent-orchestrator', module: OrchestratorModule, schema: 'lodewright_orchestrator' });
