import { Failure, type InputOf, listEdits, type OutputOf, toPage } from '@lodewright/contracts';
import { Handles, Tool } from '@lodewright/service';
import {
  type Caller,
  editCancel,
  editStatus,
  type EditView,
  type ToolInput,
  type ToolOutput,
  undo,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { EditRunner, waitAtMost } from '../edits/edit-runner.ts';
import { EditViews, summaryOf } from '../edits/edit-views.ts';
import { tookEffect, undoneAmong, undoStateOf } from '../journal/edit.ts';
import { requireOwn, Undoer } from './undoer.ts';

const LISTED = 20;

@Injectable()
export class EditTools {
  constructor(
    private readonly runner: EditRunner,
    private readonly undoer: Undoer,
    private readonly views: EditViews,
  ) {}

  @Tool(undo)
  async undo({ editId, force, waitSeconds }: ToolInput<typeof undo>, caller: Caller): Promise<EditView> {
    const edits = await this.views.all();
    const undone = undoneAmong(edits);
    const target = editId
      ? await this.views.find(editId)
      : edits.findLast(
          (edit) =>
            edit.principal.id === caller.principal.id &&
            !edit.undoes &&
            !undone.has(edit.id) &&
            (tookEffect(edit) || edit.status === 'running'),
        );
    if (!target) throw new Failure('not_found', 'You have no edit left to undo. For another, give its editId.');
    return this.views.outcome(await this.undoer.start(target, caller, force), waitSeconds);
  }

  @Tool(editStatus)
  async status(
    { editId, waitSeconds }: ToolInput<typeof editStatus>,
    { principal }: Caller,
  ): Promise<ToolOutput<typeof editStatus>> {
    const edits = editId
      ? [await this.views.find(editId)]
      : (await this.views.all())
          .filter((edit) => edit.principal.id === principal.id)
          .slice(-LISTED)
          .reverse();
    await waitAtMost(waitSeconds, Promise.all(edits.flatMap(({ id }) => this.runner.working.get(id)?.ended ?? [])));
    return { edits: await Promise.all(edits.map((edit) => this.views.show(edit))) };
  }

  @Tool(editCancel)
  async cancel({ editId }: ToolInput<typeof editCancel>, caller: Caller): Promise<EditView> {
    const edit = await this.views.find(editId);
    requireOwn(edit, caller);
    const work = this.runner.working.get(editId);
    if (work) await waitAtMost(45, this.runner.cancel(work));
    return this.views.show(edit, work?.progress);
  }

  @Handles(listEdits)
  async list({ context, onlyUndoable, cursor, limit }: InputOf<typeof listEdits>): Promise<OutputOf<typeof listEdits>> {
    const edits = (await this.views.all()).filter(({ sequence }) => sequence > 0);
    const undone = undoneAmong(edits);
    const rows = edits.filter(
      (edit) =>
        (context ?? edit.context) === edit.context &&
        edit.sequence < Number(cursor ?? Infinity) &&
        (!onlyUndoable || undoStateOf(edit, undone) === 'ready'),
    );
    return toPage(
      rows.reverse(),
      limit,
      ({ sequence }) => sequence,
      (edit) => summaryOf(edit, undone),
    );
  }
}
