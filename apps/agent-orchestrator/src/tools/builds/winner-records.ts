import { removeRunRecords } from '@lodewright/contracts';
import { toFailure } from '@lodewright/service';
import type { Caller, ToolInput, ToolOutput, undoRun } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { discard } from '../memories/named-tools.ts';
import { Worlds } from '../memories/worlds.ts';

type Report = ToolOutput<typeof undoRun>;

/** The part of `undo_run` that is not in the game: a vote winner's memories and goals go with their run. */
@Injectable()
export class WinnerRecords {
  constructor(
    private readonly db: Database,
    private readonly worlds: Worlds,
  ) {}

  async isWinners(runId: string): Promise<boolean> {
    return (
      (await this.db.run.count({ where: { id: runId, principal: { path: ['role'], equals: 'vote-winner' } } })) > 0
    );
  }

  /** `report` is the connector's, which has checked that the caller may undo this run. */
  async remove({ runId }: ToolInput<typeof undoRun>, caller: Caller, report: Report): Promise<Report> {
    const id = runId ?? caller.contextId;
    if (report.status !== 'done' || !(await this.isWinners(id))) return report;
    const noting = (note: string): Report => ({ ...report, notes: [...report.notes, note] });
    try {
      const { ask, worldId } = await this.worlds.of(caller);
      const { memories, goals, named } = await ask(removeRunRecords, { worldId, runId: id });
      for (const value of named) discard({ shelf: 'named', value }, ask);
      return memories + goals > 0 ? noting(`Removed what it saved: memories ${memories}, goals ${goals}.`) : report;
    } catch (error) {
      return noting(`Its memories and goals may remain, so undo it again. ${toFailure(error).message}`);
    }
  }
}
