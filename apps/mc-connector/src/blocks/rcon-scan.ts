import { Failure } from '@lodewright/contracts';
import {
  addPoints,
  type Box,
  boxBetween,
  type Point,
  printPoint,
  type Region,
  sizeOf,
  splitBox,
  subtractPoints,
  volumeOf,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockCommands } from '../edits/block-commands.ts';
import { ChunkHolds } from '../edits/chunk-holds.ts';
import { chunksOf } from '../edits/chunks.ts';
import { Journal } from '../edits/journal.ts';
import { grow, halvesOf, selectorOf, tile } from '../edits/pieces.ts';
import { Snapshots } from '../edits/snapshots.ts';

/** With its shell, a cube is the most that one command takes. */
const CUBE = { x: 30, y: 30, z: 30 };
export const MAX_LOADED_CHUNKS = 64;
const COUNTING_MS = 45_000;
/** A copy of a command block would run, and a barrier cannot be told from the shell. They are tested one by one. */
const NOT_COPIED = /command_block$|:barrier$/;

export interface Wanted {
  ids: string[];
  /** Of positions. */
  limit: number;
  /** When to stop looking for them, by `performance.now()`. */
  deadline: number;
  mayLoad: boolean;
  signal?: AbortSignal;
}

export interface Findings {
  /** By the place of each id. */
  counts: number[];
  found: (Point & { block: string })[];
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/**
 * Finds blocks with commands alone. A filtered `clone` into a corner of the saved area counts one kind in a box, and
 * halving the box leads to their positions.
 */
@Injectable()
export class RconScan {
  constructor(
    private readonly commands: BlockCommands,
    private readonly holds: ChunkHolds,
    private readonly snapshots: Snapshots,
    private readonly journal: Journal,
  ) {}

  /** Undefined if the place is not loaded, and may not be. */
  async scan(region: Region, wanted: Wanted): Promise<Findings | undefined> {
    const { dimension, box } = region;
    const chunks = chunksOf([region]);
    if (!(wanted.mayLoad && chunks.length <= MAX_LOADED_CHUNKS) && !(await this.holds.areLoaded(chunks)))
      return undefined;
    const corner = { x: this.journal.area.min.x + 1, y: 1, z: this.journal.area.min.z + 1 };
    const size = boxBetween(sizeOf(box), CUBE).min;
    const scratch = grow({ min: corner, max: addPoints(corner, subtractPoints(size, { x: 1, y: 1, z: 1 })) }, 1);
    const holder = {};
    try {
      await this.holds.hold(holder, [region, { dimension, box: scratch }], wanted.signal);
      await this.snapshots.extentOf(region);
      await this.commands.readLimit(volumeOf(box));
      await this.snapshots.fillWithBarriers(dimension, scratch);
      return await this.search(region, corner, wanted).finally(() => this.clear(dimension, scratch));
    } finally {
      this.holds.release(holder);
    }
  }

  private async search({ dimension, box }: Region, corner: Point, wanted: Wanted): Promise<Findings> {
    const { ids, limit, deadline, signal } = wanted;
    const countingEnd = performance.now() + COUNTING_MS;
    const countOne = async (piece: Box, id: string): Promise<number> => {
      signal?.throwIfAborted();
      if (performance.now() > countingEnd)
        throw new Failure(
          'too_large',
          'With RCON alone, that takes too long. Scan a smaller box, or for fewer blocks.',
        );
      if (!NOT_COPIED.test(id))
        return this.commands.clone(dimension, piece, subtractPoints(corner, piece.min), `filtered ${id}`);
      if (volumeOf(piece) === 1)
        return Number(await this.commands.test(dimension, `block ${printPoint(piece.min)} ${id}`));
      const cells = splitBox(piece, 1);
      if (
        await this.commands.passes(
          dimension,
          cells.map(({ min }) => `unless block ${printPoint(min)} ${id}`),
        )
      )
        return 0;
      const [first, second] = halvesOf(piece);
      return (await countOne(first, id)) + (await countOne(second, id));
    };
    const countAll = async (piece: Box, most: number[]): Promise<number[]> => {
      const counts: number[] = [];
      for (const [index, id] of ids.entries()) counts.push(most[index] === 0 ? 0 : await countOne(piece, id));
      return counts;
    };

    const found: Findings['found'] = [];
    const locate = async (piece: Box, counts: number[]): Promise<void> => {
      if (found.length >= limit || sum(counts) === 0) return;
      const block = ids[counts.findIndex((count) => count >= volumeOf(piece))];
      if (block)
        return void found.push(
          ...splitBox(piece, 1)
            .slice(0, limit - found.length)
            .map(({ min }) => ({ block, ...min })),
        );
      if (performance.now() > deadline) return;
      const [first, second] = halvesOf(piece, ['y', 'z', 'x']);
      const inFirst = await countAll(first, counts);
      await locate(first, inFirst);
      await locate(
        second,
        counts.map((count, index) => Math.max(0, count - (inFirst[index] ?? 0))),
      );
    };

    const counted: [Box, number[]][] = [];
    for (const piece of tile(box, CUBE).flatMap((cube) => splitBox(cube, this.commands.limit)))
      counted.push([piece, await countAll(piece, [])]);
    for (const [piece, counts] of counted) await locate(piece, counts);
    return { counts: ids.map((_, index) => sum(counted.map(([, counts]) => counts[index] ?? 0))), found };
  }

  /** Without `strict`, copies that lack their support break and drop. */
  private async clear(dimension: string, scratch: Box): Promise<void> {
    await this.snapshots.fillWithBarriers(dimension, scratch);
    if (!(await this.commands.hasStrict()))
      await this.commands.run(dimension, `kill ${selectorOf(scratch, 'type=!player')}`, /^(?:Killed|No entity)/);
  }
}
