import {
  addPoints,
  type Box,
  moveBox,
  type Point,
  printBox,
  printPoint,
  sizeOf,
  splitBox,
  subtractPoints,
  volumeOf,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../blocks/block-table.ts';
import { BlockCommands, FILLED } from './block-commands.ts';
import { ChunkHolds } from './chunk-holds.ts';
import { Journal } from './journal.ts';
import { grow, tile } from './pieces.ts';
import { Snapshots } from './snapshots.ts';

/** With its shell, a cube is the most that one command takes. */
const CUBE = { x: 30, y: 30, z: 30 };
const CONTAINER =
  /(?:[:_]chest|:barrel|shulker_box|furnace|:smoker|:hopper|:dispenser|:dropper|:crafter|:brewing_stand|campfire|:chiseled_bookshelf|_shelf|:decorated_pot|:jukebox|:lectern)$/;

/**
 * Finds containers whose contents differ between the world and a copy. No command lists a region's containers, so they
 * are cloned by kind into an empty corner of the saved area, and a difference is narrowed down by halves.
 */
@Injectable()
export class Containers {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly commands: BlockCommands,
    private readonly snapshots: Snapshots,
    private readonly holds: ChunkHolds,
    private readonly journal: Journal,
    private readonly table: BlockTable,
  ) {}

  /** The first container of `box` at the offset `one` whose contents are not also at the offset `other`. */
  firstChanged(dimension: string, box: Box, one: Point, other: Point, signal: AbortSignal): Promise<Point | undefined> {
    const holder = {};
    const found = this.queue.then(async () => {
      for (const cube of tile(box, CUBE)) {
        signal.throwIfAborted();
        if (await this.snapshots.isSame(dimension, cube, one, other)) continue;
        const { x, z } = this.journal.area.min;
        const scratch = subtractPoints({ x: x + 1, y: cube.min.y, z: z + 1 }, cube.min);
        await this.holds.hold(holder, [{ dimension, box: grow(moveBox(cube, scratch), 1) }], signal);
        await this.isolate(dimension, cube, one, scratch);
        for (const piece of splitBox(cube, this.commands.limit)) {
          const changed = await this.narrow(dimension, piece, { scratch, one, other });
          if (changed) return changed;
        }
      }
      return undefined;
    });
    this.queue = found.finally(() => this.holds.release(holder)).catch(() => undefined);
    return this.queue.then(() => found);
  }

  private async isolate(dimension: string, cube: Box, one: Point, scratch: Point): Promise<void> {
    await this.snapshots.enclose(dimension, moveBox(cube, scratch));
    const kinds = (await this.table.ids()).filter((id) => CONTAINER.test(id) && id !== 'minecraft:ender_chest');
    for (const piece of splitBox(cube, this.commands.limit)) {
      await this.commands.run(dimension, `fill ${printBox(moveBox(piece, scratch))} air`, FILLED);
      for (const kind of kinds)
        await this.commands.clone(dimension, moveBox(piece, one), subtractPoints(scratch, one), `filtered ${kind}`);
    }
  }

  private async narrow(
    dimension: string,
    box: Box,
    at: Record<'scratch' | 'one' | 'other', Point>,
  ): Promise<Point | undefined> {
    if (
      await this.commands.matches(dimension, moveBox(box, at.scratch), subtractPoints(at.other, at.scratch), 'masked')
    )
      return undefined;
    if (volumeOf(box) === 1) {
      // A furnace that only cooled, or a barrel that stands open, holds what it did.
      const [one, other] = [addPoints(box.min, at.one), addPoints(box.min, at.other)];
      return (await this.contentsAt(dimension, one)) === (await this.contentsAt(dimension, other))
        ? undefined
        : box.min;
    }
    const size = sizeOf(box);
    const axis = size.x >= size.y && size.x >= size.z ? 'x' : size.y >= size.z ? 'y' : 'z';
    for (const half of tile(box, { ...size, [axis]: Math.ceil(size[axis] / 2) })) {
      const changed = await this.narrow(dimension, half, at);
      if (changed) return changed;
    }
    return undefined;
  }

  /** As the game prints them. Empty for a block that holds nothing. */
  private async contentsAt(dimension: string, point: Point): Promise<string> {
    let contents = '';
    for (const field of ['Items', 'item', 'RecordItem', 'Book', 'LootTable']) {
      const reply = await this.commands.run(
        dimension,
        `data get block ${printPoint(point)} ${field}`,
        /has the following block data: |^Found no elements|^The target block is not/,
      );
      contents += /has the following block data: (?!\[\]\s*$)(.*)/s.exec(reply)?.[1] ?? '';
    }
    return contents;
  }
}
