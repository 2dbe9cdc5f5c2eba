import { Module } from '@nestjs/common';
import { DoorModule } from '../door/door.module.ts';
import { BuildTools } from './builds/build-tools.ts';
import { LastTurn } from './builds/last-turn.ts';
import { ContextTools } from './context/context-tools.ts';
import { FileChanges } from './files/changes.ts';
import { FileTools } from './files/file-tools.ts';
import { BriefTool } from './goals/brief.ts';
import { GoalTools } from './goals/goal-tools.ts';
import { GoalWatcher } from './goals/goal-watcher.ts';
import { NamedTools } from './memories/named-tools.ts';
import { NoteTools } from './memories/note-tools.ts';
import { Worlds } from './memories/worlds.ts';
import { Sandbox } from './sandbox/sandbox.ts';
import { Scripts } from './sandbox/scripts.ts';
import { Skills } from './sandbox/skills.ts';
import { ViewTools } from './views/view-tools.ts';

const exported = [Worlds, FileChanges, BuildTools, Scripts];

@Module({
  imports: [DoorModule],
  providers: [
    ...exported,
    ContextTools,
    NamedTools,
    NoteTools,
    GoalTools,
    GoalWatcher,
    BriefTool,
    Sandbox,
    Skills,
    FileTools,
    LastTurn,
    ViewTools,
  ],
  exports: exported,
})
export class ToolsModule {}
