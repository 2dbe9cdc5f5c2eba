import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { approvals } from './approvals/providers.ts';
import { ClaudeRunner } from './claude-code/claude-runner.ts';
import { Installer } from './claude-code/installer.ts';
import { RunFolders } from './claude-code/run-folders.ts';
import { companion } from './companion/providers.ts';
import { Database } from './database.ts';
import { Audit } from './door/audit.ts';
import { ContextTools } from './door/context-tools.ts';
import { Contexts } from './door/contexts.ts';
import { DoorController } from './door/door.controller.ts';
import { Door } from './door/door.ts';
import { HiddenTexts } from './door/hidden-texts.ts';
import { TagArguments } from './door/tag-arguments.ts';
import { ErrorGroups } from './errors/error-groups.ts';
import { Triage } from './errors/triage.ts';
import { Changes } from './files/changes.ts';
import { Fences } from './files/fences.ts';
import { FileTools } from './files/file-tools.ts';
import { Brief } from './goals/brief.ts';
import { GoalTools } from './goals/goal-tools.ts';
import { NamedTools } from './memories/named-tools.ts';
import { NoteTools } from './memories/note-tools.ts';
import { Worlds } from './memories/worlds.ts';
import { BotStops } from './operators/bot-stops.ts';
import { OperatorCommands } from './operators/operator-commands.ts';
import { SettingsReload } from './operators/settings-reload.ts';
import { Retention } from './retention/retention.ts';
import { ApiRunner } from './runs/api-runner.ts';
import { ModelCalls } from './runs/model-calls.ts';
import { Placement } from './runs/placement.ts';
import { QueueMetrics } from './runs/queue-metrics.ts';
import { RunEndings } from './runs/run-endings.ts';
import { RunQueue } from './runs/run-queue.ts';
import { RunsController } from './runs/runs.controller.ts';
import { RunsService } from './runs/runs.service.ts';
import { WinningPrompts } from './runs/winning-prompts.ts';
import { Sandbox } from './sandbox/sandbox.ts';
import { Skills } from './sandbox/skills.ts';
import { undo } from './undo/providers.ts';
import { Ledger } from './usage/ledger.ts';

const door = [Door, Contexts, HiddenTexts, TagArguments, Audit, Retention];
const tools = [ContextTools, Worlds, NamedTools, NoteTools, GoalTools, Brief, Sandbox, Skills];
const files = [Fences, Changes, FileTools, RunFolders, ErrorGroups, Triage];
const queue = [RunQueue, Placement, QueueMetrics];
const runs = [...queue, RunsService, RunEndings, ApiRunner, ModelCalls, ClaudeRunner, Installer, Ledger];

@Module({
  controllers: [DoorController, RunsController, WinningPrompts, OperatorCommands, BotStops],
  providers: [Database, SettingsReload, ...door, ...tools, ...files, ...runs, ...companion, ...undo, ...approvals],
})
class OrchestratorModule {}

startService({ name: 'agent-orchestrator', module: OrchestratorModule, schema: 'lodewright_orchestrator' });
