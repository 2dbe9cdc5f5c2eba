import { Failure } from '@lodewright/contracts';
import {
  addPoints,
  type Box,
  fallsFreely,
  moveBox,
  type Point,
  printPoint,
  splitBox,
  volumeOf,
} from '@lodewright/minecraft';
import type { BlockCommands } from '../commands/block-commands.ts';
import { cellAt } from '../commands/pieces.ts';
import { findDifferences } from '../journal/differences.ts';
import type { Edit, Part } from '../journal/edit.ts';
import { offsetTo } from '../journal/saved-area.ts';
import { HERE, type Snapshots } from '../journal/snapshots.ts';
import type { CellProbe } from './cell-probe.ts';
import { ARRIVALS, canVanish, COMMON, successorsOf } from './natural-changes.ts';

const MAX_CHANGES = 100_000;
/** For changes where the edit changed nothing. They stay either way, so they are looked for only to be counted. */
const COUNTING_MS = 1_500;

/** `own` is restored. `natural` and `spared` stay, and only the second is somebody's doing. */
type Verdict = 'own' | 'natural' | 'spared';

export interface Means {
  commands: BlockCommands;
  snapshots: Snapshots;
  probe: CellProbe;
  /** The ids of all blocks that have states. */
  stateful: string[];
  signal: AbortSignal;
}

/** Finds what has changed in one part of an edit since it ran, and decides what its undo must leave alone. */
export class LaterChanges {
  readonly kept: Box[] = [];
  spared = 0;
  isCountShort = false;
  metFluid = false;
  private readonly before: Point;
  private readonly after: Point;
  private readonly candidates: string[];
  private readonly falling: string[];
  private countingMs = 0;

  /** Without `hasAfter` there is no copy of what the edit left, and its blocks are known only by their ids. */
  constructor(
    private readonly edit: Edit,
    private readonly part: Part,
    private readonly hasAfter: boolean,
    private readonly means: Means,
    /** The cells that were judged, also in the edit's other parts. */
    private readonly seen: Set<string>,
  ) {
    this.before = offsetTo('before', part);
    this.after = offsetTo('after', part);
    const ids = edit.placement?.ids ?? [];
    this.candidates = [...new Set([...ids, ...COMMON, ...means.stateful])];
    this.falling = edit.placement?.falls ? ids.filter((id) => fallsFreely({ id, properties: {} })) : [];
  }

  /** Looks where the world differs from the copy at `offset`: by default, from how the edit left it. */
  search(box: Box, offset = this.hasAfter ? this.after : this.before): Promise<void> {
    return findDifferences(splitBox(box, this.means.commands.limit), {
      isSame: (boxes) => this.isSame(boxes, HERE, offset),
      isWorthIt: (differing) => this.mayHoldOwn(differing),
      found: async (cell) => {
        const verdict = await this.judge(cell);
        if (verdict !== 'own') this.kept.push(cellAt(cell));
      },
    });
  }

  private isSame(boxes: Box[], one: Point, other: Point): Promise<boolean> {
    this.means.signal.throwIfAborted();
    return this.means.snapshots.isSame(this.part.dimension, boxes, one, other);
  }

  private isUntouched(box: Box): Promise<boolean> {
    return this.isSame([box], this.before, this.after);
  }

  /** A box in which the edit changed nothing stays whole, unless its water or sand may have got there. */
  private async mayHoldOwn(box: Box): Promise<boolean> {
    const { placement } = this.edit;
    if (!this.hasAfter || placement?.leaks || placement?.falls || !(await this.isUntouched(box))) return true;
    this.kept.push(box);
    const start = performance.now();
    await this.count(box, start + COUNTING_MS - this.countingMs);
    this.countingMs += performance.now() - start;
    return false;
  }

  private async count(box: Box, deadline: number): Promise<void> {
    const isWorthIt = async (differing: Box): Promise<boolean> => {
      const solidAt = (offset: Point): Promise<number> =>
        this.means.commands.countSolid(this.part.dimension, moveBox(differing, offset));
      if (volumeOf(differing) > 1 && (await solidAt(this.after)) === 0) this.spared += await solidAt(HERE);
      else if (performance.now() < deadline) return true;
      else this.isCountShort = true;
      return false;
    };
    if (!(await isWorthIt(box))) return;
    await findDifferences([box], {
      isSame: (boxes) => this.isSame(boxes, HERE, this.after),
      isWorthIt,
      found: async (cell) => void (await this.judge(cell)),
    });
  }

  private async judge(cell: Point): Promise<Verdict> {
    if (this.seen.size >= MAX_CHANGES)
      throw new Failure(
        'too_large',
        'Over 100,000 blocks there have changed since, so nothing was undone. An operator can use force, which overwrites them.',
      );
    const verdict = await (this.hasAfter ? this.judgeByCopy(cell) : this.judgeByIds(cell));
    const key = `${this.part.dimension} ${printPoint(cell)}`;
    if (verdict === 'spared' && !this.seen.has(key)) {
      await this.requireNoItemsLost(cell);
      this.spared++;
    }
    this.seen.add(key);
    return verdict;
  }

  private async judgeByCopy(cell: Point): Promise<Verdict> {
    const { commands, probe } = this.means;
    const [here, left] = [printPoint(cell), addPoints(cell, this.after)];
    const isPlacedInAir = [
      `if block ${printPoint(left)} air`,
      ...['air', ...ARRIVALS, ...this.falling].map((id) => `unless block ${here} ${id}`),
    ];
    if (await commands.passes(this.part.dimension, isPlacedInAir)) return 'spared';

    const arrived = await probe.identify(cell, ['minecraft:air', 'minecraft:water', 'minecraft:lava', ...this.falling]);
    if (arrived && this.falling.includes(arrived)) return 'own';
    const isFluid = arrived !== undefined && arrived !== 'minecraft:air';
    this.metFluid ||= isFluid;
    if (isFluid && this.edit.placement?.leaks && !(await probe.is(cell, `${arrived}[level=0]`))) return 'own';
    const isNatural = isFluid
      ? !(await probe.is(cell, `${arrived}[level=0]`)) || (await this.hasSeeped(cell, arrived, left))
      : await this.isWhatItBecame(cell, left, arrived !== undefined);
    if (!isNatural && !(await this.isSame([cellAt(cell)], HERE, this.after))) return 'spared';
    return (await this.isUntouched(cellAt(cell))) ? 'natural' : 'own';
  }

  /** Water makes new sources: in a basin that the edit filled in part, or in a hole that it dug beside a lake. */
  private async hasSeeped(cell: Point, fluid: string, left: Point): Promise<boolean> {
    if (fluid !== 'minecraft:water' || !(await this.means.probe.isAmong(left, ['air', 'water', 'ice']))) return false;
    return this.edit.placement?.leaks === true || !(await this.isUntouched(cellAt(cell)));
  }

  /** Whether it is the block that was left there, opened, grown or weathered, with the same things in it. */
  private async isWhatItBecame(cell: Point, left: Point, isEmpty: boolean): Promise<boolean> {
    const { probe } = this.means;
    if (isEmpty) return probe.isAmong(left, this.candidates.filter(canVanish));
    const id = await probe.identify(left, this.candidates);
    if (id === undefined) return false;
    if (!(await probe.is(cell, id))) return probe.isAmong(cell, successorsOf(id));
    const contents = await probe.contentsOf(cell);
    return contents === '' || contents === (await probe.contentsOf(left));
  }

  private async judgeByIds(cell: Point): Promise<Verdict> {
    const { probe } = this.means;
    const isOwn = await probe.isAmong(cell, [...(this.edit.placement?.ids ?? []), 'air', 'water', 'lava']);
    return isOwn && !(await probe.hasItems(cell)) ? 'own' : 'spared';
  }

  /** A move took its containers away. To bring one back beside its changed self would copy the items. */
  private async requireNoItemsLost(cell: Point): Promise<void> {
    const mayHaveMoved = this.edit.source?.isMoved ?? (this.edit.parts.length > 1 && !this.edit.placement);
    if (!mayHaveMoved || !this.hasAfter || !(await this.means.probe.hasItems(addPoints(cell, this.after)))) return;
    throw new Failure(
      'container_changed',
      `The container at ${printPoint(cell)} has changed since it was moved there, so nothing was undone: restoring it would copy items. An operator can use force.`,
    );
  }
}
