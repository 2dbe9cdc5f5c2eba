import { Failure, removeRunRecords, startBuild, undoRunEdits } from '@lodewright/contracts';
import { Bus, toFailure, Tool } from '@lodewright/service';
import {
  buildStructure,
  type BuildView,
  type Caller,
  type ToolInput,
  type ToolOutput,
  undoRun,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { SchematicUploads } from '../../door/workspace/schematic-uploads.ts';
import { discard } from '../memories/named-tools.ts';
import { Worlds } from '../memories/worlds.ts';
import { LastTurn } from './last-turn.ts';

type Report = ToolOutput<typeof undoRun>;

/** The build tools that need more than the game. The connector does the rest of each. */
@Injectable()
export class BuildTools {
  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly uploads: SchematicUploads,
    private readonly worlds: Worlds,
    private readonly lastTurn: LastTurn,
  ) {}

  @Tool(buildStructure)
  async build(input: ToolInput<typeof buildStructure>, caller: Caller): Promise<BuildView> {
    const { serverId, contextId, principal } = caller;
    const schematic = await this.uploads.send(input.file, caller);
    return (await this.bus.request(startBuild, serverId, { contextId, principal, input, schematic })) as BuildView;
  }

  async isWinnersRun(runId: string): Promise<boolean> {
    return (
      (await this.db.run.count({ where: { id: runId, principal: { path: ['role'], equals: 'vote-winner' } } })) > 0
    );
  }

  /** A vote winner's memories and goals go with their run. The connector checks that the caller may undo it. */
  @Tool(undoRun)
  async undo({ runId, force }: ToolInput<typeof undoRun>, caller: Caller): Promise<Report> {
    const { serverId, contextId, principal } = caller;
    const id = runId ?? (await this.lastTurn.toUndo(caller));
    const report = (await this.bus.request(undoRunEdits, serverId, {
      contextId,
      principal,
      runId: id,
      force,
    })) as Report;
    if (report.status !== 'done') return report;
    const note = (await this.isWinnersRun(id)) ? await this.removeRecords(id, caller) : undefined;
    if (note) return { ...report, notes: [...report.notes, note] };
    if (report.undoneCount + report.skippedCount > 0) return report;
    const cause =
      report.notes.join(' ') || 'That run or session has no edit that still stands. edit_status lists yours.';
    throw new Failure(report.notes.length > 0 ? 'undo_failed' : 'not_found', `Nothing was undone. ${cause}`);
  }

  /** Says what became of them, if there were any. */
  private async removeRecords(id: string, caller: Caller): Promise<string | undefined> {
    try {
      const { ask, worldId } = await this.worlds.of(caller);
      const { memories, goals, named } = await ask(removeRunRecords, { worldId, runId: id });
      for (const value of named) discard({ shelf: 'named', value }, ask);
      return memories + goals > 0 ? `Removed what it saved: memories ${memories}, goals ${goals}.` : undefined;
    } catch (error) {
      return `Its memories and goals may remain, so undo it again. ${toFailure(error).message}`;
    }
  }
}
