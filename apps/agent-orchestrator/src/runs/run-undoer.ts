import { Failure, type InputOf, listEdits, type Principal, type RunUndo, undoWholeRun } from '@lodewright/contracts';
import { Bus, Handles, type Origin } from '@lodewright/service';
import { goalAdd, memorise, remember, type ToolOutput, undoRun } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from '../database/database.ts';
import { Audit } from '../door/audit/audit.ts';
import { Contexts } from '../door/contexts/contexts.ts';
import { Door } from '../door/door.ts';
import { BuildTools } from '../tools/builds/build-tools.ts';
import { RunsService } from './runs.service.ts';

const STOP_WAIT_MS = 8_000;
const LISTED = 100;
const RUNS_SEARCHED = 200;
/** What these saved for a vote winner is removed with the run. */
const SAVING = [memorise, remember, goalAdd].map(({ name }): string => name);

@Injectable()
export class RunUndoer {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly runs: RunsService,
    private readonly contexts: Contexts,
    private readonly door: Door,
    private readonly audit: Audit,
    private readonly buildTools: BuildTools,
  ) {}

  @Handles(undoWholeRun)
  async undo(
    { id, principal, force }: InputOf<typeof undoWholeRun>,
    { serverId }: Pick<Origin, 'serverId'>,
  ): Promise<RunUndo> {
    await this.stop(id, serverId);
    const context = await this.contexts.open({ kind: 'rest', serverId, principal });
    // The answer is for a person, who has no use for tags.
    const { result, error } = await this.door.call({ ...context, plainText: true }, undoRun.name, { runId: id, force });
    const removed = (await this.buildTools.isWinnersRun(id)) ? SAVING : [];
    const irreversible = (await this.audit.irreversibleOf(id)).filter(({ tool }) => !removed.includes(tool));
    // Of a run that changed no block, the answer lists what it did change.
    if (error && (error.code !== 'not_found' || irreversible.length === 0))
      throw new Failure(error.code, error.message);
    const nothing = {
      status: 'done',
      undoneCount: 0,
      undone: [],
      skippedCount: 0,
      skipped: [],
      redoId: context.id,
      notes: [],
    };
    return {
      ...((result ?? nothing) as ToolOutput<typeof undoRun>),
      irreversibleCount: irreversible.length,
      irreversible: irreversible.slice(0, LISTED),
    };
  }

  /** However long it takes. */
  async undoFully(id: string, serverId: string, principal: Principal, force: boolean): Promise<RunUndo> {
    for (;;) {
      const report = await this.undo({ id, principal, force }, { serverId });
      if (report.status === 'done') return report;
    }
  }

  /**
   * The newest run that has an edit to undo, or that changed something else and has not been reported on. So an undo
   * after a run that only gave items says so, and does not take down what an earlier run built.
   */
  async newestToUndo(serverId: string): Promise<{ id: string; prompt: string } | undefined> {
    const runs = await this.db.run.findMany({
      where: { serverId, status: { not: 'queued' }, principal: { path: ['role'], not: 'triage' } },
      orderBy: { sequence: 'desc' },
      take: RUNS_SEARCHED,
      select: { id: true, prompt: true, status: true },
    });
    for (const run of runs) {
      if (run.status === 'running') return run;
      const query = { context: run.id, limit: 200 };
      const { items } = await this.bus.request(listEdits, serverId, { ...query, onlyUndoable: true });
      const ids = new Set(items.map(({ id }) => id));
      const reported = await this.db.auditRecord.count({
        where: { serverId, tool: undoRun.name, input: { path: ['runId'], equals: run.id } },
      });
      if (items.some(({ undoes }) => !undoes || (reported === 0 && !ids.has(undoes)))) return run;
      if (reported > 0) continue;
      const edits = (await this.bus.request(listEdits, serverId, query)).items;
      if (
        edits.some(({ undoState }) => undoState === 'expired') ||
        (await this.audit.irreversibleOf(run.id)).length > 0
      )
        return run;
    }
    return undefined;
  }

  private async stop(id: string, serverId: string): Promise<void> {
    await this.runs.cancel({ id, serverId });
    const deadline = Date.now() + STOP_WAIT_MS;
    for (; !(await this.runs.get({ id, servers: [serverId] })).finishedAt; await sleep(100))
      if (Date.now() > deadline) throw new Failure('busy', 'The run is still stopping. Try again in a moment.');
  }
}
