import {
  addPoints,
  type Box,
  boxAround,
  moveBox,
  overlapOf,
  type Point,
  printBox,
  printPoint,
  type Region,
  sizeOf,
  splitBox,
  subtractPoints,
  volumeOf,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockCommands, FILLED } from '../commands/block-commands.ts';
import { columnsOf, facesOf, grow, without } from '../commands/pieces.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import type { Part } from './edit.ts';
import { type Lane, offsetTo } from './saved-area.ts';

export const HERE: Point = { x: 0, y: 0, z: 0 };
/** Of the ground under an edit whose sand may fall. */
const MAX_BLOCKS_BELOW = 1_000_000;

/** In a label, it says that the second copy is whole too. */
const STAMP = ',LootTableSeed:1L';

/** What a copy takes in: whatever hangs on the region, and above and below it both halves of a door or tall plant. */
export const withMargin = ({ dimension, box }: Region): Region => ({ dimension, box: grow(box, 1, 2) });

const alike = (box: Box, one: Point, other: Point): string =>
  `if blocks ${printBox(moveBox(box, one))} ${printPoint(addPoints(box.min, other))} all`;

/** Copies of regions in the saved area. The caller keeps the chunks loaded. */
@Injectable()
export class Snapshots {
  constructor(
    private readonly commands: BlockCommands,
    private readonly heights: WorldHeights,
  ) {}

  /** What to copy for a region: its margin too, and with `falls` all down to the ground. Throws if it leaves the world. */
  async extentOf(region: Region, falls = false): Promise<Box> {
    await this.heights.require(region);
    const { min, max } = withMargin(region).box;
    const y = falls ? (await this.groundUnder(region)) - 1 : min.y;
    return this.heights.clip(region.dimension, { min: { ...min, y }, max });
  }

  async takeBefore(editId: string, part: Part, signal: AbortSignal): Promise<void> {
    const { dimension, saved } = part;
    const lanes = [moveBox(saved, offsetTo('before', part)), moveBox(saved, offsetTo('after', part))];
    const both = grow(lanes.reduce(boxAround), 1);
    if (volumeOf(both) <= this.commands.limit) await this.fillWithBarriers(dimension, both);
    else for (const lane of lanes) await this.enclose(dimension, lane);
    for (const piece of columnsOf(saved, this.commands.limit)) {
      signal.throwIfAborted();
      await this.commands.clone(dimension, piece, offsetTo('before', part));
    }
    await this.commands.run(dimension, `setblock ${labelOf(editId, part, 'before')}`, /^Changed the block/);
  }

  /** Its last command also stamps the label, which saves a command of its own. */
  async takeAfter(part: Part): Promise<void> {
    const pieces = columnsOf(part.saved, this.commands.limit);
    const stamp = `store success block ${printPoint(cornerOf(part, 'before'))} LootTableSeed long 1`;
    for (const piece of pieces) {
      const steps = piece === pieces.at(-1) ? [stamp] : [];
      await this.commands.clone(part.dimension, piece, offsetTo('after', part), 'replace', steps);
    }
  }

  hasLabel(editId: string, part: Part): Promise<boolean> {
    return this.commands.test(part.dimension, `block ${labelOf(editId, part, 'before')}`);
  }

  /** In one command, the usual case: both copies are there, and the edit changed nothing outside the part's box. */
  isContained(editId: string, part: Part): Promise<boolean> {
    const around = without(part.saved, [part.box]);
    if (around.reduce((sum, box) => sum + volumeOf(box), 0) > this.commands.limit) return Promise.resolve(false);
    const unchanged = around.map((box) => alike(box, offsetTo('before', part), offsetTo('after', part)));
    return this.commands.passes(part.dimension, [`if block ${labelOf(editId, part, 'before', STAMP)}`, ...unchanged]);
  }

  /** Which copies the world has. A crash of the server can lose them, and so does a world that is replaced. */
  async copiesOf(editId: string, part: Part): Promise<'none' | 'before' | 'both'> {
    const has = (label: string): Promise<boolean> => this.commands.test(part.dimension, `block ${label}`);
    if (await has(labelOf(editId, part, 'before', STAMP))) return 'both';
    if (!(await this.hasLabel(editId, part))) return 'none';
    // Copies of format 1 have a label each.
    return (await has(labelOf(editId, part, 'after'))) ? 'both' : 'before';
  }

  async restore(part: Part, box: Box, signal: AbortSignal): Promise<void> {
    const offset = offsetTo('before', part);
    for (const piece of columnsOf(box, this.commands.limit)) {
      signal.throwIfAborted();
      await this.commands.clone(part.dimension, moveBox(piece, offset), subtractPoints(HERE, offset));
    }
  }

  /** Whether boxes hold the same at two offsets, block entities included. */
  async isSame(dimension: string, boxes: Box[], one: Point, other: Point): Promise<boolean> {
    const { limit } = this.commands;
    let [conditions, volume]: [string[], number] = [[], 0];
    for (const piece of boxes.flatMap((box) => splitBox(box, limit))) {
      if (volume + volumeOf(piece) > limit) {
        if (!(await this.commands.passes(dimension, conditions))) return false;
        [conditions, volume] = [[], 0];
      }
      conditions.push(alike(piece, one, other));
      volume += volumeOf(piece);
    }
    return this.commands.passes(dimension, conditions);
  }

  /** The part's box, grown on each side where the edit also broke or changed the blocks next to it, or its sand fell. */
  async reachOf(part: Part, hasAfter: boolean): Promise<Box> {
    const { dimension, box, saved } = part;
    const [before, after] = [offsetTo('before', part), offsetTo('after', part)];
    let reach = box;
    if (hasAfter && !(await this.isSame(dimension, without(saved, [box]), before, after)))
      for (const [side, face] of facesOf(box).entries()) {
        const axis = (['x', 'y', 'z'] as const)[side >> 1] ?? 'x';
        for (const distance of axis === 'y' ? [1, 2] : [1]) {
          const layer = overlapOf(moveBox(face, { ...HERE, [axis]: side % 2 === 0 ? -distance : distance }), saved);
          if (!layer || (await this.isSame(dimension, [layer], before, after))) break;
          reach = boxAround(reach, layer);
        }
      }
    return reach;
  }

  /** The lowest height under the part at which the world is no longer as it was. */
  async lowestChangeUnder(part: Part): Promise<number> {
    const { dimension, box, saved } = part;
    let [low, high] = [saved.min.y, box.min.y];
    while (low < high) {
      const y = (low + high) >> 1;
      const below = { min: { ...box.min, y: low }, max: { ...box.max, y } };
      if (await this.isSame(dimension, [below], HERE, offsetTo('before', part))) low = y + 1;
      else high = y;
    }
    return low;
  }

  async fillWithBarriers(dimension: string, box: Box): Promise<void> {
    for (const piece of splitBox(await this.heights.clip(dimension, box), this.commands.limit))
      await this.commands.run(dimension, `fill ${printBox(piece)} barrier`, FILLED);
  }

  /** Barriers around a box hold its water and sand in, carry what hangs at its edge, and keep the land around out. */
  private async enclose(dimension: string, box: Box): Promise<void> {
    const shell = await this.heights.clip(dimension, grow(box, 1));
    if (volumeOf(shell) <= this.commands.limit)
      await this.commands.run(dimension, `fill ${printBox(shell)} barrier outline`, FILLED);
    else for (const face of facesOf(shell)) await this.fillWithBarriers(dimension, face);
  }

  /** A height at which the region's whole footprint is filled, and not by a lake. It is looked for in growing steps. */
  private async groundUnder({ dimension, box }: Region): Promise<number> {
    const { x, z } = sizeOf(box);
    const deepest = box.min.y - Math.max(1, Math.floor(MAX_BLOCKS_BELOW / (x * z)));
    for (let depth = 1; box.min.y - depth > deepest; depth = Math.ceil(depth * 1.5)) {
      const y = box.min.y - depth;
      const layer = { min: { ...box.min, y }, max: { ...box.max, y } };
      if (!(await this.heights.has(dimension, layer.min)) || (await this.isGround(dimension, layer))) return y;
    }
    return deepest;
  }

  private async isGround(dimension: string, layer: Box): Promise<boolean> {
    for (const piece of splitBox(layer, this.commands.limit))
      if ((await this.commands.countSolid(dimension, piece)) < volumeOf(piece)) return false;
    const { min, max } = layer;
    const middle = { x: (min.x + max.x) >> 1, y: min.y, z: (min.z + max.z) >> 1 };
    const spots = [min, max, middle, { ...min, x: max.x }, { ...min, z: max.z }];
    return this.commands.passes(
      dimension,
      spots.map((spot) => `unless block ${printPoint(spot)} #replaceable`),
    );
  }
}

function cornerOf(part: Part, lane: Lane): Point {
  const { min } = moveBox(part.saved, offsetTo(lane, part));
  return { x: min.x - 1, y: min.y, z: min.z - 1 };
}

/** A block in the shell's corner that names the copy. Every version keeps a loot table's id and seed as they are given. */
function labelOf(editId: string, part: Part, lane: Lane, more = ''): string {
  return `${printPoint(cornerOf(part, lane))} barrel{LootTable:"lodewright:${lane}/${editId}"${more}}`;
}
