import { Failure } from '@lodewright/contracts';
import {
  type Box,
  boxAround,
  moveBox,
  overlapOf,
  type Point,
  printBox,
  printPoint,
  type Region,
  splitBox,
  subtractPoints,
  volumeOf,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { GameData } from '../game-data/game-data.ts';
import { BlockCommands, FILLED } from './block-commands.ts';
import type { Part } from './edit.ts';
import { columnsOf, facesOf, grow } from './pieces.ts';
import { type Lane, offsetTo } from './saved-area.ts';

export const HERE: Point = { x: 0, y: 0, z: 0 };

/** What a copy takes in: whatever hangs on the region, and above and below it both halves of a door or tall plant. */
export const withMargin = ({ dimension, box }: Region): Region => ({ dimension, box: grow(box, 1, 2) });

/** Copies of regions in the saved area. The caller keeps the chunks loaded. */
@Injectable()
export class Snapshots {
  /** For each dimension, the heights that are known to exist. */
  private readonly heights: () => Promise<Map<string, { min: number; max: number }>>;

  constructor(
    private readonly commands: BlockCommands,
    data: GameData,
  ) {
    this.heights = data.cached(() => Promise.resolve(new Map<string, { min: number; max: number }>()));
  }

  /** The region with as much of its margin as the world's height allows. Throws if it sticks out itself. */
  async extentOf(region: Region): Promise<Box> {
    const { dimension, box } = region;
    for (const y of [box.min.y, box.max.y]) {
      if (await this.hasHeight(dimension, { ...box.min, y })) continue;
      throw new Failure(
        'out_of_world',
        `The height ${y} is outside the world, so nothing ran. The overworld is usually -64 to 319, and other dimensions 0 to 255.`,
      );
    }
    return this.clip(dimension, withMargin(region).box);
  }

  async take(editId: string, part: Part, lane: Lane, signal?: AbortSignal): Promise<void> {
    const { dimension, saved } = part;
    const offset = offsetTo(lane, part);
    await this.enclose(dimension, moveBox(saved, offset));
    for (const piece of columnsOf(saved, this.commands.limit)) {
      signal?.throwIfAborted();
      await this.commands.clone(dimension, piece, offset);
    }
    await this.commands.run(dimension, `setblock ${labelOf(editId, part, lane)}`, /^Changed the block/);
  }

  /** False after a crash of the server lost the copy, or after the world was replaced. */
  isThere(editId: string, part: Part, lane: Lane): Promise<boolean> {
    return this.commands.test(part.dimension, `block ${labelOf(editId, part, lane)}`);
  }

  async restore(part: Part, box: Box, signal: AbortSignal): Promise<void> {
    const offset = offsetTo('before', part);
    for (const piece of columnsOf(box, this.commands.limit)) {
      signal.throwIfAborted();
      await this.commands.clone(part.dimension, moveBox(piece, offset), subtractPoints(HERE, offset));
    }
  }

  /** Whether a box holds the same at two offsets, block entities included. */
  async isSame(dimension: string, box: Box, one: Point, other: Point): Promise<boolean> {
    for (const piece of splitBox(moveBox(box, one), this.commands.limit))
      if (!(await this.commands.matches(dimension, piece, subtractPoints(other, one)))) return false;
    return true;
  }

  /** The part's box, grown on each side where the edit also broke or changed the blocks next to it. */
  async reachOf(part: Part): Promise<Box> {
    const { dimension, box, saved } = part;
    const [before, after] = [offsetTo('before', part), offsetTo('after', part)];
    let reach = box;
    for (const [side, face] of facesOf(box).entries()) {
      const axis = (['x', 'y', 'z'] as const)[side >> 1] ?? 'x';
      for (const distance of axis === 'y' ? [1, 2] : [1]) {
        const layer = overlapOf(moveBox(face, { ...HERE, [axis]: side % 2 === 0 ? -distance : distance }), saved);
        if (!layer || (await this.isSame(dimension, layer, before, after))) break;
        reach = boxAround(reach, layer);
      }
    }
    return reach;
  }

  /** Barriers around a box hold its water and sand in, carry what hangs at its edge, and keep the land around out. */
  async enclose(dimension: string, box: Box): Promise<void> {
    const shell = await this.clip(dimension, grow(box, 1));
    if (volumeOf(shell) <= this.commands.limit) {
      await this.commands.run(dimension, `fill ${printBox(shell)} barrier outline`, FILLED);
      return;
    }
    for (const piece of facesOf(shell).flatMap((face) => splitBox(face, this.commands.limit)))
      await this.commands.run(dimension, `fill ${printBox(piece)} barrier`, FILLED);
  }

  private async clip(dimension: string, box: Box): Promise<Box> {
    const [min, max] = [{ ...box.min }, { ...box.max }];
    while (min.y < max.y && !(await this.hasHeight(dimension, min))) min.y++;
    while (max.y > min.y && !(await this.hasHeight(dimension, max))) max.y--;
    return { min, max };
  }

  private async hasHeight(dimension: string, point: Point): Promise<boolean> {
    const heights = await this.heights();
    const { min = Infinity, max = -Infinity } = heights.get(dimension) ?? {};
    if (point.y >= min && point.y <= max) return true;
    if (!(await this.commands.isInWorld(dimension, point))) return false;
    heights.set(dimension, { min: Math.min(min, point.y), max: Math.max(max, point.y) });
    return true;
  }
}

/** A block in the shell's corner that names the copy. Every version keeps a loot table's id as it is given. */
function labelOf(editId: string, part: Part, lane: Lane): string {
  const { min } = moveBox(part.saved, offsetTo(lane, part));
  return `${printPoint({ x: min.x - 1, y: min.y, z: min.z - 1 })} barrel{LootTable:"lodewright:${lane}/${editId}"}`;
}
