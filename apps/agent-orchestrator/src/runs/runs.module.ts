import { Module } from '@nestjs/common';
import { DoorModule } from '../door/door.module.ts';
import { ToolsModule } from '../tools/tools.module.ts';
import { Conversations } from './conversations/conversations.ts';
import { FollowUps } from './conversations/follow-ups.ts';
import { History } from './conversations/history.ts';
import { ModelCalls } from './model-calls.ts';
import { QueueMetrics } from './queue-metrics.ts';
import { RunEndings } from './run-endings.ts';
import { RunKinds } from './run-kinds.ts';
import { RunQueue } from './run-queue.ts';
import { RunUndoer } from './run-undoer.ts';
import { RunsService } from './runs.service.ts';
import { UsageTracker } from './usage/usage-tracker.ts';
import { WorkspaceRouter } from './workspace-router.ts';

const exported = [RunsService, RunQueue, RunKinds, RunUndoer, ModelCalls, UsageTracker, Conversations, History];

@Module({
  imports: [DoorModule, ToolsModule],
  providers: [...exported, FollowUps, RunEndings, WorkspaceRouter, QueueMetrics],
  exports: exported,
})
export class RunsModule {}
