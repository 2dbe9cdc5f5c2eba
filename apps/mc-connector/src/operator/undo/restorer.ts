import {
  addPoints,
  type Box,
  boxBetween,
  isAttached,
  moveBox,
  overlapOf,
  type Placement,
  type Point,
  printBox,
  printPoint,
  splitBox,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockCommands, CLONED, FILLED } from '../commands/block-commands.ts';
import { cellAt, grow, without } from '../commands/pieces.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import { findDifferences } from '../journal/differences.ts';
import type { Part } from '../journal/edit.ts';
import { offsetTo } from '../journal/saved-area.ts';
import { HERE, Snapshots } from '../journal/snapshots.ts';

/** Of blocks with two halves, the half that holds the item, and the ids that are such blocks. */
const ITEM_HALVES: [predicate: string, ids: RegExp][] = [
  ['#doors[half=lower]', /_door$/],
  ['#beds[part=head]', /_bed$/],
  ['#flowers[half=lower]', /:(sunflower|lilac|peony|rose_bush|pitcher_plant)$/],
  ['#replaceable[half=lower]', /:(tall_grass|large_fern|tall_seagrass)$/],
];
const FLOWING_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];

export interface Restoration {
  part: Part;
  /** The undo's own part, with the copy that it took before it began, if there was room. */
  own: Part | undefined;
  box: Box;
  /** What stays as it is within `box`. */
  kept: Box[];
  placement: Placement | undefined;
  /** Whether water or lava may have run out of the box. */
  isWet: boolean;
}

/** Puts a copy back into the world, with as few side effects as the game's version allows. */
@Injectable()
export class Restorer {
  constructor(
    private readonly commands: BlockCommands,
    private readonly snapshots: Snapshots,
    private readonly heights: WorldHeights,
  ) {}

  /** Returns whether the world then equals the copy. */
  async restore(restoration: Restoration, signal: AbortSignal): Promise<boolean> {
    const { part, box, kept } = restoration;
    const boxes = without(box, kept).sort((a, b) => a.min.y - b.min.y);
    const isStrict = await this.commands.hasStrict();
    if (!isStrict) await this.removePairs(restoration, boxes, signal);
    if (!isStrict) await this.removeAttached(restoration, boxes, signal);
    for (const piece of boxes) await this.snapshots.restore(part, piece, signal);
    if (!isStrict && !restoration.placement?.isWhole) await this.replant(restoration, boxes, signal);
    const isExact = await this.snapshots.isSame(part.dimension, boxes, HERE, offsetTo('before', part));
    if (isStrict && restoration.isWet) await this.drain(part.dimension, box);
    if (isStrict && (restoration.isWet || boxes.length === 1)) await this.wakeFluids(part, boxes);
    return isExact;
  }

  /** Until 1.21.4 a `clone` over a door, bed or tall plant makes it drop. It does not if the item's half goes first. */
  private async removePairs({ part, placement }: Restoration, boxes: Box[], signal: AbortSignal): Promise<void> {
    const known = placement?.isWhole ? placement : undefined;
    const halves = ITEM_HALVES.filter(([, ids]) => !known || known.ids.some((id) => ids.test(id)));
    const within = known ? boxes.flatMap((box) => (known.pairs && overlapOf(box, known.pairs)) ?? []) : boxes;
    for (const piece of within.flatMap((box) => splitBox(box, this.commands.limit)))
      for (const [half] of halves) {
        signal.throwIfAborted();
        await this.commands.run(part.dimension, `fill ${printBox(piece)} air replace ${half}`, FILLED);
      }
  }

  /** A torch would drop if its wall went in an earlier clone than it does. */
  private async removeAttached({ part, placement }: Restoration, boxes: Box[], signal: AbortSignal): Promise<void> {
    const ids = placement?.ids.filter((id) => isAttached({ id, properties: {} })) ?? [];
    for (const [index, box] of boxes.entries()) {
      const within = placement?.attached && overlapOf(box, placement.attached);
      if (!within || !boxes.some((other, turn) => turn < index && overlapOf(other, grow(within, 1)))) continue;
      for (const piece of splitBox(within, this.commands.limit))
        for (const id of ids) {
          signal.throwIfAborted();
          await this.commands.run(part.dimension, `fill ${printBox(piece)} air replace ${id}`, FILLED);
        }
    }
  }

  /**
   * A `strict` clone tells nobody that a spring has gone. Taking away the flow in and around the box makes the rest run
   * off, and springs that are still there fill their own again.
   */
  private async drain(dimension: string, box: Box): Promise<void> {
    const around = await this.heights.clip(dimension, grow(box, 1));
    for (const piece of splitBox(around, this.commands.limit))
      for (const fluid of ['water', 'lava'])
        for (const level of FLOWING_LEVELS) {
          const command = `fill ${printBox(piece)} air replace ${fluid}[level=${level}]`;
          await this.commands.run(dimension, command, FILLED);
        }
  }

  /** Nor does water flow that such a clone has set. So it is set again, the usual way. */
  private async wakeFluids(part: Part, boxes: Box[]): Promise<void> {
    const offset = offsetTo('before', part);
    for (const piece of boxes.flatMap((box) => splitBox(box, this.commands.limit)))
      for (const fluid of ['water', 'lava']) {
        const command = `clone ${printBox(moveBox(piece, offset))} ${printPoint(piece.min)} filtered ${fluid}`;
        await this.commands.run(part.dimension, command, CLONED);
      }
  }

  /** Until 1.21.4 a `clone` breaks a plant that stands on it, and a door or bed that lies across its edge. */
  private async replant({ part, own }: Restoration, boxes: Box[], signal: AbortSignal): Promise<void> {
    if (!own) return;
    const { dimension } = part;
    const [earlier, before] = [offsetTo('before', own), offsetTo('before', part)];
    const saved = overlapOf(part.saved, own.saved);
    const rest = (saved ? without(saved, boxes) : []).flatMap((box) => splitBox(box, this.commands.limit));
    if (await this.snapshots.isSame(dimension, rest, HERE, earlier)) return;
    const broken: Point[] = [];
    await findDifferences(rest, {
      isSame: async (some) => {
        signal.throwIfAborted();
        for (const box of some) {
          const now = await this.commands.countSolid(dimension, box);
          if (now < (await this.commands.countSolid(dimension, moveBox(box, earlier)))) return false;
        }
        return true;
      },
      found: async (cell) => {
        const hasGone = [
          `if block ${printPoint(cell)} air`,
          `unless block ${printPoint(addPoints(cell, earlier))} air`,
        ];
        const isOld = await this.snapshots.isSame(dimension, [cellAt(cell)], earlier, before);
        if (isOld && (await this.commands.passes(dimension, hasGone))) broken.push(cell);
      },
    });
    for (const cell of broken) {
      // Its other half, or its soil, must be in the same clone.
      const near = boxes.flatMap((box) => overlapOf(box, grow(cellAt(cell), 1, 2)) ?? []);
      const [next] = near.map((box) => nearestTo(cell, box)).sort((a, b) => distance(a, cell) - distance(b, cell));
      const piece = boxBetween(cell, next ?? cell);
      if (!(await this.snapshots.isSame(dimension, [piece], HERE, before)))
        await this.snapshots.restore(part, piece, signal);
    }
  }
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

const nearestTo = (point: Point, { min, max }: Box): Point => boxBetween(boxBetween(point, min).max, max).min;
