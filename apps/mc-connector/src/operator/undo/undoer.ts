import { Failure } from '@lodewright/contracts';
import { boxHolds, isAttached, type Point, printPoint, type Region, volumeOf } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { isOperator } from '../../game/players/standing.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { selectorOf } from '../commands/pieces.ts';
import { type Asker, EditRunner, type Work } from '../edits/edit-runner.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { type Edit, editsOver, type Part, undoneAmong, undoStateOf } from '../journal/edit.ts';
import { Journal } from '../journal/journal.ts';
import { footprintOf, offsetTo } from '../journal/saved-area.ts';
import { Snapshots } from '../journal/snapshots.ts';
import type { FoundEntity } from '../scans/decorations.ts';
import { CellProbe } from './cell-probe.ts';
import { Drops } from './drops.ts';
import { EntityUndo } from './entity-undo.ts';
import { LaterChanges } from './later-changes.ts';
import { type Restoration, Restorer } from './restorer.ts';

export const ENTITIES_NOTE =
  'Entities are not restored: mobs, dropped items and whatever else the edit did not place stay as they are.';

const LONG_SEARCH_MS = 3_000;
const SWEPT_FROM = 1_000;

const expired = (cause: string): Failure =>
  new Failure('expired', `That edit has expired and cannot be undone: ${cause}`);

/** An undo needs no approval and does not look at remembered areas, so a vote winner may take back only this run's edits. */
export function requireOwn({ context }: Edit, { principal, contextId }: Asker): void {
  if (!isOperator(principal) && context !== contextId)
    throw new Failure('refused', "That edit is not this run's own. Ask an operator.");
}

@Injectable()
export class Undoer {
  constructor(
    private readonly runner: EditRunner,
    private readonly journal: Journal,
    private readonly holds: ChunkHolds,
    private readonly snapshots: Snapshots,
    private readonly restorer: Restorer,
    private readonly drops: Drops,
    private readonly entities: EntityUndo,
    private readonly commands: BlockCommands,
    private readonly table: BlockTable,
    private readonly known: ServerBlocks,
  ) {}

  /** An edit that still runs is stopped first. `spares` are edits that will be undone next. */
  async start(target: Edit, asker: Asker, force: boolean, spares: Edit[] = []): Promise<Work> {
    requireOwn(target, asker);
    if (force && !isOperator(asker.principal))
      throw new Failure('refused', 'Only an operator may use force. Leave it out.');
    const running = this.runner.working.get(target.id);
    if (running) await this.runner.cancel(running, 'It was undone.');
    await this.requireUndoable(target);

    await this.commands.readLimit(target.parts.reduce((sum, { saved }) => sum + volumeOf(saved), 0));

    let hasAfter = false;
    let placed: FoundEntity[] = [];
    return this.runner.start(asker, {
      tool: 'undo',
      regions: target.regions,
      blocks: target.blocks,
      notes: [ENTITIES_NOTE],
      undoes: target,
      spares: [target, ...spares],
      prepare: async (work) => {
        const opened = await this.open(target, work);
        ({ hasAfter } = opened);
        const regions: Region[] = [];
        for (const part of target.parts) {
          const { min, max } = opened.contained.has(part) ? part.box : await this.snapshots.reachOf(part, hasAfter);
          const y = target.placement?.falls ? Math.min(min.y, await this.snapshots.lowestChangeUnder(part)) : min.y;
          regions.push({ dimension: part.dimension, box: { min: { ...min, y }, max } });
        }
        Object.assign(work.edit, { regions, blocks: regions.reduce((sum, { box }) => sum + volumeOf(box), 0) });
        placed = await this.entities.find(target, force);
        const isBlind = target.drops !== undefined && !(await this.drops.canSee(target));
        if (force) return;
        if (isBlind && target.drops?.containers.length)
          throw new Failure(
            'needs_force',
            'That edit spilled a container, and a paused server does not show where its items lie, so nothing was undone. Try again when somebody is online. With force the container comes back full, which may double them.',
          );
        await this.requireNothingOver(target, work.edit);
        if (!hasAfter && !target.placement)
          throw new Failure(
            'needs_force',
            'That edit was cut off, and what it left cannot be told from what came later. An operator can use force, which restores its whole box.',
          );
      },
      apply: async (work) => {
        const restorations = await this.plan(target, work, hasAfter, force).catch((error: unknown) => {
          work.edit.copies = 'none';
          throw error;
        });
        await this.entities.remove(placed, work.edit);
        const loose = await this.looseBlocksOf(target);
        const kept = restorations.flatMap((each) => each.kept);
        const restore = (): Promise<void> => this.restore(target, work, restorations);
        await (loose.length > 0 ? this.drops.sweep(work.edit, loose, kept, restore) : restore());
        await this.entities.restore(target, work.edit);
        if (target.drops) await this.settleDrops(target, work.edit, restorations, force);
        return true;
      },
    });
  }

  private async plan(target: Edit, work: Work, hasAfter: boolean, force: boolean): Promise<Restoration[]> {
    const { edit, progress, controller } = work;
    const { placement } = target;
    const { stateful } = await this.table.get();
    const restorations: Restoration[] = [];
    const notes = new Set<string>();
    const seen = new Set<string>();
    let spared = 0;
    progress.step = 'looking for changes since';
    for (const [index, part] of target.parts.entries()) {
      const [own, { box } = part] = [edit.parts[index], edit.regions[index]];
      const probe = new CellProbe(this.commands, this.known, part.dimension);
      const means = { commands: this.commands, snapshots: this.snapshots, probe, stateful, signal: controller.signal };
      const changes = new LaterChanges(target, part, hasAfter, means, seen);
      const start = performance.now();
      if (!force) await changes.search(box);
      // Players go on building during a long search.
      if (own && performance.now() - start > LONG_SEARCH_MS) await changes.search(box, offsetTo('before', own));
      spared += changes.spared;
      if (changes.isCountShort) notes.add('It left more later changes alone than it took the time to count.');
      const isWet = (placement?.leaks ?? true) || changes.metFluid || force;
      restorations.push({ part, own, box, kept: changes.kept, placement, isWet });
    }
    if (placement?.leaks)
      notes.add(
        'Water or lava that ran out of its bounds drains by itself. What it washed away or burnt there is gone.',
      );
    // Another edit may have taken the place of the copy while this one was looking.
    if (target.expired) throw expired('newer edits have taken its place in the saved area.');
    Object.assign(edit, { spared, notes: [...edit.notes, ...notes] });
    return restorations;
  }

  private async restore(
    target: Edit,
    { edit, progress, controller }: Work,
    restorations: Restoration[],
  ): Promise<void> {
    Object.assign(progress, { step: 'restoring', total: restorations.length });
    let isExact = true;
    for (const restoration of restorations) {
      const { dimension, saved } = restoration.part;
      if (target.placement?.falls)
        await this.commands.run(dimension, `kill ${selectorOf(saved, 'type=falling_block')}`, /^(?:Killed|No entity)/);
      isExact = (await this.restorer.restore(restoration, controller.signal)) && isExact;
      progress.done++;
    }
    if (!isExact)
      edit.notes.push('The region differs a little from its copy: some blocks moved or reacted as they came back.');
  }

  /**
   * Until 1.21.4 a large build drops a few of its signs and torches as it goes: those that hang on one another, or across
   * the seam of two clones. Beside what a player has built since, what drops may be theirs, so it stays.
   */
  private async looseBlocksOf({ placement, blocks }: Edit): Promise<string[]> {
    if (!placement?.attached || blocks < SWEPT_FROM || (await this.commands.hasStrict())) return [];
    return placement.ids.filter((id) => isAttached({ id, properties: {} }));
  }

  /** What `destroy` spilled must not be there twice. */
  private async settleDrops(target: Edit, undo: Edit, restorations: Restoration[], force: boolean): Promise<void> {
    if (await this.drops.takeBack(target)) return;
    const isBack = (point: Point): boolean =>
      !restorations.some(({ kept }) => kept.some((box) => boxHolds(box, point)));
    const emptied = force ? [] : (target.drops?.containers.filter(isBack) ?? []);
    await this.drops.empty(emptied);
    undo.notes.push(
      'Not all that "destroy" dropped could be found, so none of it was taken back. It lies there, or somebody has it.',
      ...emptied
        .slice(0, 5)
        .map((at) => `The container at ${printPoint(at)} came back empty, so that its items are not doubled.`),
    );
  }

  private async requireUndoable(target: Edit): Promise<void> {
    if (target.vanished)
      throw expired(
        'it is not in this world, which was restored from a backup or replaced, or crashed before it saved.',
      );
    const state = undoStateOf(target, undoneAmong(await this.journal.all()));
    if (state === 'undone')
      throw new Failure('already_undone', 'That edit is undone already. To bring it back, undo its undo.');
    if (state === 'expired')
      throw expired('newer edits have taken its place in the saved area. undo.side-chunks sets its size.');
    if (state === 'not_saved') {
      const cause = target.ranUnsaved
        ? 'Its place could not be resolved, so it ran with no copy.'
        : target.undoes
          ? 'It is an undo that did not finish, or that found no room for a copy.'
          : 'It changed nothing.';
      throw new Failure('not_saved', `That edit cannot be undone. ${cause}`);
    }
    if (this.journal.isOutsideArea(target)) throw expired('the saved area has been moved or made smaller since.');
  }

  /** Loads the copies, and says whether there is one of what the edit left, and which parts kept within their boxes. */
  private async open(target: Edit, work: Work): Promise<{ hasAfter: boolean; contained: Set<Part> }> {
    // Another undo of it may have had its turn first.
    await this.requireUndoable(target);
    const slots = target.parts.map(({ dimension, slot }) => ({ dimension, box: footprintOf(slot) }));
    await this.holds.hold(work, slots, work.controller.signal);
    let hasAfter = target.copies === 'both';
    const contained = new Set<Part>();
    for (const part of target.parts) {
      if (await this.snapshots.isContained(target.id, part)) contained.add(part);
      const copies = contained.has(part) ? 'both' : await this.snapshots.copiesOf(target.id, part);
      if (copies === 'none')
        throw expired('its copy is not in this world. The server crashed before it saved, or the world was replaced.');
      hasAfter &&= copies === 'both';
    }
    return { hasAfter, contained };
  }

  private async requireNothingOver(target: Edit, undo: Edit): Promise<void> {
    const [newest] = editsOver(target, undo.regions, await this.journal.all());
    if (!newest) return;
    throw new Failure(
      'conflict',
      `The later edit ${newest.id} overlaps it, so nothing was undone. Undo that one first, or have an operator use force, which overwrites it.`,
    );
  }
}
