import { Failure } from '@lodewright/contracts';
import { type Box, printPoint, volumeOf } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { isOperator } from '../body-tools/body-rules.ts';
import { ChunkHolds } from './chunk-holds.ts';
import { Containers } from './containers.ts';
import { type Asker, EditRunner, type Work } from './edit-runner.ts';
import { type Edit, editsOver, type Part, undoneAmong, undoStateOf } from './edit.ts';
import { Journal } from './journal.ts';
import { footprintOf, offsetTo } from './saved-area.ts';
import { HERE, Snapshots } from './snapshots.ts';

export const ENTITIES_NOTE =
  'Entities are not restored: mobs, dropped items, item frames and the like stay as they are.';

const expired = (cause: string): Failure =>
  new Failure('expired', `That edit has expired and cannot be undone: ${cause}`);

/**
 * An undo restores a whole box, with no approval and no look at remembered areas. Of an older edit, it would let a vote
 * winner wipe out whatever has been built there since.
 */
export function requireOwn({ context }: Edit, { principal, contextId }: Asker): void {
  if (!isOperator(principal) && context !== contextId)
    throw new Failure('refused', "That edit is not this run's own. Ask an operator.");
}

@Injectable()
export class Undoing {
  constructor(
    private readonly runner: EditRunner,
    private readonly journal: Journal,
    private readonly holds: ChunkHolds,
    private readonly snapshots: Snapshots,
    private readonly containers: Containers,
  ) {}

  /** An edit that still runs is stopped first. `spares` are edits that will be undone next. */
  async start(target: Edit, asker: Asker, force: boolean, spares: Edit[] = []): Promise<Work> {
    requireOwn(target, asker);
    if (force && !isOperator(asker.principal))
      throw new Failure('refused', 'Only an operator may use force. Leave it out.');
    const running = this.runner.working.get(target.id);
    if (running) await this.runner.cancel(running, 'It was undone.');
    await this.requireUndoable(target);

    const restored: [Part, Box][] = [];
    return this.runner.start(asker, {
      tool: 'undo',
      regions: target.regions,
      blocks: target.blocks,
      notes: [ENTITIES_NOTE],
      undoes: target,
      spares: [target, ...spares],
      prepare: async (work) => {
        work.progress.step = 'looking for changes since';
        const hasAfter = await this.open(target, work);
        for (const part of target.parts)
          restored.push([part, hasAfter ? await this.snapshots.reachOf(part) : part.box]);
        work.edit.regions = restored.map(([{ dimension }, box]) => ({ dimension, box }));
        work.edit.blocks = restored.reduce((sum, [, box]) => sum + volumeOf(box), 0);
        if (force) return;
        await this.requireNothingOver(target, work.edit);
        for (const [part, box] of restored) await this.requireSameContents(part, box, hasAfter, work.controller.signal);
      },
      apply: async ({ edit, progress, controller }) => {
        // Another edit may have taken the place of the copy while this one was checking.
        if (target.expired) throw expired('newer edits have taken its place in the saved area.');
        Object.assign(progress, { step: 'restoring', total: restored.length });
        let isExact = true;
        for (const [part, box] of restored) {
          await this.snapshots.restore(part, box, controller.signal);
          isExact &&= await this.snapshots.isSame(part.dimension, box, HERE, offsetTo('before', part));
          progress.done++;
        }
        if (!isExact)
          edit.notes.push('The region differs a little from its copy: some blocks moved or reacted as they came back.');
        return true;
      },
    });
  }

  private async requireUndoable(target: Edit): Promise<void> {
    const state = undoStateOf(target, undoneAmong(await this.journal.all()));
    if (state === 'undone')
      throw new Failure('already_undone', 'That edit is undone already. To bring it back, undo its undo.');
    if (state === 'expired')
      throw expired('newer edits have taken its place in the saved area. undo.side-chunks sets its size.');
    if (state === 'not_saved') {
      const cause = target.ranUnsaved
        ? 'Its place could not be resolved, so it ran with no copy.'
        : target.undoes
          ? 'It is an undo that did not finish. Undo its edit again.'
          : 'It changed nothing.';
      throw new Failure('not_saved', `That edit cannot be undone. ${cause}`);
    }
    if (this.journal.isOutsideArea(target)) throw expired('the saved area has been moved or made smaller since.');
  }

  /** Loads the copies, and says whether there is one of what the edit left. */
  private async open(target: Edit, work: Work): Promise<boolean> {
    // Another undo of it may have had its turn first.
    await this.requireUndoable(target);
    const slots = target.parts.map(({ dimension, slot }) => ({ dimension, box: footprintOf(slot) }));
    await this.holds.hold(work, slots, work.controller.signal);
    let hasAfter = target.copies === 'both';
    for (const part of target.parts) {
      if (!(await this.snapshots.isThere(target.id, part, 'before')))
        throw expired('its copy is not in this world. The server crashed before it saved, or the world was replaced.');
      hasAfter &&= await this.snapshots.isThere(target.id, part, 'after');
    }
    return hasAfter;
  }

  private async requireNothingOver(target: Edit, undo: Edit): Promise<void> {
    const [newest] = editsOver(target, undo.regions, await this.journal.all());
    if (!newest) return;
    throw new Failure(
      'conflict',
      `The later edit ${newest.id} overlaps it, so nothing was undone. Undo that one first, or have an operator use force, which overwrites it.`,
    );
  }

  /** With no copy of what the edit left, a container that is gone is taken for the edit's own work. */
  private async requireSameContents(part: Part, box: Box, hasAfter: boolean, signal: AbortSignal): Promise<void> {
    const copy = offsetTo(hasAfter ? 'after' : 'before', part);
    const changed =
      (await this.containers.firstChanged(part.dimension, box, HERE, copy, signal)) ??
      (hasAfter ? await this.containers.firstChanged(part.dimension, box, copy, HERE, signal) : undefined);
    if (!changed) return;
    throw new Failure(
      'container_changed',
      `The container at ${printPoint(changed)} has changed since, so nothing was undone: restoring it would copy or destroy items. An operator can use force.`,
    );
  }
}
