import { type EditSummary, Failure } from '@lodewright/contracts';
import { boxAround, type Region } from '@lodewright/minecraft';
import type { EditView } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Registries } from '../../game/registries/registries.ts';
import { type Edit, undoneAmong, undoStateOf } from '../journal/edit.ts';
import { JournalCheck } from '../journal/journal-check.ts';
import { Journal } from '../journal/journal.ts';
import { EditRunner, waitAtMost, type Work } from './edit-runner.ts';

export function summaryOf(edit: Edit, undone: ReadonlySet<string>): EditSummary {
  const { id, tool, status, at, context, principal, blocks, undoes, error } = edit;
  const regions = edit.regions.map(({ dimension, box }) => ({ dimension, from: box.min, to: box.max }));
  const undoState = undoStateOf(edit, undone);
  return {
    id,
    tool,
    status,
    at,
    context,
    principal,
    regions,
    blocks,
    undoable: undoState === 'ready',
    undoState,
    undoes,
    error,
  };
}

/** Around all that an edit changed in its first dimension. */
export function regionOf({ regions }: Edit): Region | undefined {
  const dimension = regions[0]?.dimension;
  const boxes = regions.filter((region) => region.dimension === dimension).map(({ box }) => box);
  return dimension === undefined ? undefined : { dimension, box: boxes.reduce(boxAround) };
}

/** Finds edits, running or stored, and shows them as the tools do. */
@Injectable()
export class EditViews {
  constructor(
    private readonly journal: Journal,
    private readonly check: JournalCheck,
    private readonly runner: EditRunner,
    private readonly registries: Registries,
  ) {}

  /** Oldest first. The last may still wait for their place in the journal. */
  async all(): Promise<Edit[]> {
    // While the server is down, the journal is shown as it is.
    await this.check.done().catch(() => undefined);
    const stored = await this.journal.all();
    return [...stored, ...[...this.runner.working.values()].flatMap(({ edit }) => (edit.sequence === 0 ? [edit] : []))];
  }

  async find(id: string): Promise<Edit> {
    const edit = (await this.all()).findLast((candidate) => candidate.id === id);
    if (edit) return edit;
    throw new Failure(
      'not_found',
      'There is no such edit on this server, or it is so old that it has expired. edit_status lists yours.',
    );
  }

  async show(edit: Edit, progress = this.runner.working.get(edit.id)?.progress): Promise<EditView> {
    const { id, tool, status, blocks, undoable, undoState, undoes, error } = summaryOf(
      edit,
      undoneAmong(await this.journal.all()),
    );
    const region = regionOf(edit);
    const bounds = region && {
      from: region.box.min,
      to: region.box.max,
      dimension: await this.registries.vouchFor('dimension', region.dimension),
    };
    const shown = progress ?? { step: status, done: 0, total: 0 };
    return {
      id,
      tool,
      status,
      runId: edit.context,
      at: edit.at,
      author: edit.principal.name,
      progress: { ...shown },
      bounds,
      blocks,
      undoable,
      undoState,
      undoes,
      changed: edit.changed,
      spared: edit.spared,
      notes: edit.notes,
      error,
    };
  }

  /** How an edit stands after a wait. One that failed before it changed anything is an error. */
  async outcome({ edit, ended, progress }: Work, seconds: number): Promise<EditView> {
    await waitAtMost(seconds, ended);
    if (edit.error && edit.copies === 'none') throw new Failure(edit.error.code, edit.error.message);
    return this.show(edit, progress);
  }
}
