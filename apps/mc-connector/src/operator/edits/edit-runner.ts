import { Failure, type InputOf, type Principal, runCancelled } from '@lodewright/contracts';
import { explainRefusal, isNearArea, type Region, SAVED_AREA } from '@lodewright/minecraft';
import { Handles, log, toFailure } from '@lodewright/service';
import type { EditView } from '@lodewright/tools';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { type Edit, regionsOverlap } from '../journal/edit.ts';
import { JournalCheck } from '../journal/journal-check.ts';
import type { ToSave } from '../journal/journal-space.ts';
import { type Entry, Journal } from '../journal/journal.ts';
import { footprintOf } from '../journal/saved-area.ts';
import { Snapshots, withMargin } from '../journal/snapshots.ts';
import { WorldSaves } from '../journal/world-saves.ts';
import { SavedAreaClaim } from './saved-area-claim.ts';

const MAX_AT_ONCE = 64;

export interface Asker {
  contextId: string;
  principal: Principal;
}

export interface Work {
  edit: Edit;
  progress: EditView['progress'];
  controller: AbortController;
  /** Never rejects: a failure is in `edit.error`. */
  ended: Promise<void>;
}

export interface Plan
  extends Pick<Edit, 'tool' | 'regions' | 'blocks' | 'notes' | 'placement' | 'cells' | 'source'>, Entry {
  undoes?: Edit;
  /** Runs once no other edit is at work there. It may change `edit.regions`, within their margins. */
  prepare?: (work: Work) => Promise<void>;
  /** Returns false if it is certain that nothing changed. */
  apply: (work: Work) => Promise<boolean>;
}

export function newEdit({ contextId, principal }: Asker, plan: Omit<Plan, 'apply'>): Edit {
  const { tool, regions, blocks, notes, placement, cells, source, undoes } = plan;
  const id = randomUUID();
  const origin = {
    at: new Date().toISOString(),
    context: contextId,
    principal,
    undoes: undoes?.id,
    root: undoes?.root ?? id,
  };
  return {
    id,
    sequence: 0,
    tool,
    status: 'running',
    ...origin,
    regions,
    parts: [],
    blocks,
    copies: 'none',
    notes,
    placement,
    cells,
    source,
  };
}

/** Resolves when the promise does, or after the time. */
export async function waitAtMost(seconds: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([promise, new Promise((resolve) => (timer = setTimeout(resolve, seconds * 1000)))]);
  clearTimeout(timer);
}

/** Carries edits out: each loads its chunks, saves its regions, and only then changes them. Those that overlap take turns. */
@Injectable()
export class EditRunner implements OnModuleDestroy {
  readonly working = new Map<string, Work>();
  private readonly endListeners: ((edit: Edit) => unknown)[] = [];

  constructor(
    private readonly saves: WorldSaves,
    private readonly holds: ChunkHolds,
    private readonly journal: Journal,
    private readonly check: JournalCheck,
    private readonly claim: SavedAreaClaim,
    private readonly snapshots: Snapshots,
  ) {}

  onEnd(listener: (edit: Edit) => unknown): void {
    this.endListeners.push(listener);
  }

  requireClearOfSavedArea(regions: Region[]): void {
    if (regions.some(({ box }) => isNearArea(box, this.journal.area)))
      throw new Failure('refused', explainRefusal(SAVED_AREA));
  }

  start(asker: Asker, plan: Plan): Work {
    if (this.working.size >= MAX_AT_ONCE)
      throw new Failure('busy', `${MAX_AT_ONCE} edits are under way, the most. Wait for one with edit_status.`);
    const claimed = plan.regions.map(withMargin);
    const earlier = [...this.working.values()].filter(({ edit }) =>
      regionsOverlap(edit.regions.map(withMargin), claimed),
    );
    const progress = { step: 'waiting for other edits there', done: 0, total: 0 };
    const work: Work = {
      edit: newEdit(asker, plan),
      progress,
      controller: new AbortController(),
      ended: Promise.resolve(),
    };
    this.working.set(work.edit.id, work);
    work.ended = this.carryOut(work, plan, earlier).finally(() => this.working.delete(work.edit.id));
    return work;
  }

  async cancel(work: Work, why = 'It was cancelled.'): Promise<void> {
    work.controller.abort(new Failure('cancelled', why));
    await work.ended;
  }

  @Handles(runCancelled)
  async cancelAllOf({ id }: InputOf<typeof runCancelled>): Promise<void> {
    const own = [...this.working.values()].filter(({ edit }) => edit.context === id);
    await Promise.all(own.map((work) => this.cancel(work, 'Its run was stopped.')));
  }

  async onModuleDestroy(): Promise<void> {
    await waitAtMost(
      2,
      Promise.all([...this.working.values()].map((work) => this.cancel(work, 'mc-connector was stopped.')))
        .then(() => this.holds.releaseIdle())
        // The next connector releases them.
        .catch(() => undefined),
    );
  }

  private async carryOut(work: Work, plan: Plan, earlier: Work[]): Promise<void> {
    const { edit, controller } = work;
    try {
      await Promise.race([Promise.all(earlier.map(({ ended }) => ended)), once(controller.signal, 'abort')]);
      controller.signal.throwIfAborted();
      await this.save(work, plan);
      if (!(await plan.apply(work))) edit.copies = 'none';
    } catch (error) {
      edit.error = toFailure(error).toJSON();
    }
    const logged = (what: string) => (error: unknown) =>
      log.warn({ edit: edit.id }, `Could not ${what}: ${toFailure(error).message}`);
    if (edit.copies === 'before') await this.copyResult(edit).catch(logged('copy what an edit left'));
    this.holds.release(work);
    if (edit.copies !== 'none' || edit.undoes) this.saves.edited(edit.regions.map(withMargin));
    edit.status = edit.error ? (edit.error.code === 'cancelled' ? 'cancelled' : 'failed') : 'done';
    work.progress.step = edit.status;
    await this.record(edit).catch(logged("store an edit's end"));
    for (const listener of this.endListeners) listener(edit);
  }

  private async save(work: Work, plan: Plan): Promise<void> {
    const { edit, progress } = work;
    const { signal } = work.controller;
    progress.step = 'loading chunks';
    await this.holds.hold(work, edit.regions.map(withMargin), signal);
    await this.check.done();
    for (const region of edit.regions) await this.claim.require(region);
    await plan.prepare?.(work);
    if (plan.prepare) await this.holds.hold(work, edit.regions.map(withMargin), signal);
    const toSave: ToSave[] = [];
    for (const region of edit.regions)
      toSave.push({ ...region, saved: await this.snapshots.extentOf(region, edit.placement?.falls) });
    await this.journal.enter(edit, toSave, plan);
    if (edit.parts.length === 0) return;

    progress.step = 'saving the region';
    try {
      await this.holds.hold(
        work,
        edit.parts.map(({ dimension, slot }) => ({ dimension, box: footprintOf(slot) })),
        signal,
      );
      for (const part of edit.parts) await this.snapshots.takeBefore(edit.id, part, signal);
      signal.throwIfAborted();
      await this.journal.save({ ...edit, copies: 'before' });
      edit.copies = 'before';
    } catch (error) {
      const { code, message } = toFailure(error);
      throw code === 'cancelled'
        ? error
        : new Failure('snapshot_failed', `The region could not be saved for undo, so nothing ran. ${message}`);
    }
  }

  private async copyResult(edit: Edit): Promise<void> {
    for (const part of edit.parts) await this.snapshots.takeAfter(part);
    edit.copies = 'both';
  }

  /** One that failed before it had a place in the journal gets one now, since its caller may be polling. */
  private record(edit: Edit): Promise<void> {
    return edit.sequence === 0 ? this.journal.enter(edit, []) : this.journal.save(edit);
  }
}
