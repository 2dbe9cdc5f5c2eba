import { Failure, type InputOf, undoRunEdits } from '@lodewright/contracts';
import { Handles, toFailure } from '@lodewright/service';
import type { Caller, ToolOutput, undoRun } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { isOperator } from '../../game/players/standing.ts';
import { EditRunner, waitAtMost } from '../edits/edit-runner.ts';
import { editsOver, standingEditsOf } from '../journal/edit.ts';
import { JournalCheck } from '../journal/journal-check.ts';
import { Journal, JOURNAL_LENGTH } from '../journal/journal.ts';
import { ENTITIES_NOTE, Undoer } from './undoer.ts';

const WAIT_SECONDS = 45;
const LISTED = 100;

type Report = ToolOutput<typeof undoRun>;

@Injectable()
export class RunUndoer {
  /** Those that outlast a call are kept until their end has been reported. */
  private readonly underWay = new LRUCache<string, { report: Report; ended: Promise<void> }>({ max: 100 });

  constructor(
    private readonly journal: Journal,
    private readonly check: JournalCheck,
    private readonly runner: EditRunner,
    private readonly undoer: Undoer,
  ) {}

  @Handles(undoRunEdits)
  async undo({ runId, force, ...caller }: InputOf<typeof undoRunEdits>): Promise<Report> {
    const context = runId ?? caller.contextId;
    if (!isOperator(caller.principal) && (force || context !== caller.contextId))
      throw new Failure('refused', 'Only an operator may use force, or undo another run. Leave both out.');
    const key = `${context} ${force}`;
    let task = this.underWay.get(key);
    if (!task) {
      const report: Report = {
        status: 'running',
        undoneCount: 0,
        undone: [],
        skippedCount: 0,
        skipped: [],
        redoId: caller.contextId,
        notes: [],
      };
      const ended = this.undoAll(context, caller, force, report)
        .catch((error: unknown) => void report.notes.push(`It stopped early. ${toFailure(error).message}`))
        .finally(() => (report.status = 'done'));
      this.underWay.set(key, (task = { report, ended }));
    }
    await waitAtMost(WAIT_SECONDS, task.ended);
    if (task.report.status === 'done') this.underWay.delete(key);
    return task.report;
  }

  private async undoAll(
    context: string,
    caller: Pick<Caller, 'contextId' | 'principal'>,
    force: boolean,
    report: Report,
  ): Promise<void> {
    await this.runner.cancelAllOf({ id: context });
    await this.check.done();
    const edits = await this.journal.all();
    if (edits.length >= JOURNAL_LENGTH && edits.findIndex((edit) => edit.context === context) <= 0)
      report.notes.push('The journal keeps the newest 10,000 edits. Any older ones of this run have expired.');
    const targets = standingEditsOf(context, edits);
    for (const [index, target] of targets.entries()) {
      try {
        const { edit, ended } = await this.undoer.start(target, caller, force, targets.slice(index + 1));
        await ended;
        if (edit.error) throw new Failure(edit.error.code, edit.error.message);
        if (report.undoneCount++ < LISTED) report.undone.push({ editId: target.id, undoId: edit.id });
        report.notes = [...new Set([ENTITIES_NOTE, ...report.notes, ...edit.notes])];
      } catch (error) {
        const failure = toFailure(error);
        if (failure.code === 'cancelled') throw failure;
        if (report.skippedCount++ >= LISTED) continue;
        const [later] = failure.code === 'conflict' ? editsOver(target, target.regions, await this.journal.all()) : [];
        report.skipped.push({ editId: target.id, ...failure.toJSON(), inTheWay: later?.context });
      }
    }
  }
}
