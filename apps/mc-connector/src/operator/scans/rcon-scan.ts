import { Failure } from '@lodewright/contracts';
import {
  addPoints,
  type Box,
  boxAround,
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
import { BlockCommands } from '../commands/block-commands.ts';
import { cellAt, grow, halvesOf, selectorOf, tile } from '../commands/pieces.ts';
import { sum } from '../commands/sum.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { Journal } from '../journal/journal.ts';
import { Snapshots } from '../journal/snapshots.ts';
import { MarkerSearch } from './marker-search.ts';

/** With its shell, a cube is the most that one command takes. */
const CUBE = { x: 30, y: 30, z: 30 };
/** In every dimension that the game has, this is high in the air. */
const SCRATCH_Y = 196;
/** A copy of a command block would run, and a barrier cannot be told from the shell. They are tested one by one. */
const NOT_COPIED = /command_block$|:barrier$/;
/** Halving finds fewer sooner than markers do. Each of more would be a line in the chat of operators who see RCON. */
const FOR_MARKERS = { least: 2, most: 256 };

export interface Wanted {
  /** Ids, or anything else that `clone ... filtered` takes. */
  blocks: string[];
  /** Of positions. */
  limit: number;
  /** When to stop looking for positions, and when to give up counting, by `performance.now()`. */
  deadline: number;
  countingDeadline?: number;
  /** Positions that fail this are passed over. */
  accept?: (point: Point) => boolean;
  /** They are rare, are not air and do not flow, so empty boxes are skipped and no shell is built beforehand. */
  areRare?: boolean;
  signal?: AbortSignal;
}

export interface Findings {
  /** By the place of each block. */
  counts: number[];
  found: (Point & { block: string })[];
  /** Time ran out with positions left to find. */
  isCutShort: boolean;
}

/**
 * Finds blocks with commands alone. A filtered `clone` into a corner of the saved area counts one kind in a box. Markers
 * or halving then lead to their positions.
 */
@Injectable()
export class RconScan {
  constructor(
    private readonly commands: BlockCommands,
    private readonly holds: ChunkHolds,
    private readonly snapshots: Snapshots,
    private readonly journal: Journal,
  ) {}

  /** It loads what it needs. */
  async scan(dimension: string, boxes: Box[], wanted: Wanted): Promise<Findings> {
    const findings: Findings = { counts: wanted.blocks.map(() => 0), found: [], isCutShort: false };
    const holder = {};
    try {
      const regions = boxes.map((box) => ({ dimension, box }));
      await this.holds.hold(holder, regions, wanted.signal);
      const pieces: Box[] = [];
      for (const piece of boxes
        .flatMap((box) => tile(box, CUBE))
        .flatMap((cube) => splitBox(cube, this.commands.limit)))
        if (!wanted.areRare || (await this.commands.countSolid(dimension, piece)) > 0) pieces.push(piece);
      if (pieces.length === 0) return findings;

      const corner = { x: this.journal.area.min.x + 1, y: SCRATCH_Y, z: this.journal.area.min.z + 1 };
      const size = boxBetween(sizeOf(pieces.reduce(boxAround)), CUBE).min;
      const scratch = grow({ min: corner, max: addPoints(corner, subtractPoints(size, { x: 1, y: 1, z: 1 })) }, 1);
      await this.holds.hold(holder, [{ dimension, box: scratch }], wanted.signal);
      if (!wanted.areRare) await this.snapshots.fillWithBarriers(dimension, scratch);
      try {
        await this.search(dimension, pieces, corner, wanted, findings);
      } finally {
        if (sum(findings.counts) > 0) await this.clear({ dimension, box: scratch });
      }
      return findings;
    } finally {
      this.holds.release(holder);
    }
  }

  private async search(
    dimension: string,
    pieces: Box[],
    corner: Point,
    wanted: Wanted,
    findings: Findings,
  ): Promise<void> {
    const { blocks, limit, deadline, accept = () => true } = wanted;
    const { found } = findings;
    const countAll = async (piece: Box, most: number[]): Promise<number[]> => {
      const counts: number[] = [];
      for (const [index, block] of blocks.entries())
        counts.push(most[index] === 0 ? 0 : await this.count({ dimension, box: piece }, block, corner, wanted));
      return counts;
    };
    const counted: [Box, number[]][] = [];
    for (const piece of pieces) {
      const counts = await countAll(piece, []);
      findings.counts = findings.counts.map((total, index) => total + (counts[index] ?? 0));
      counted.push([piece, counts]);
    }

    const home = pieces[0]?.min ?? corner;
    const markers = new MarkerSearch(this.commands, dimension, home);
    const hasEntities = (): Promise<boolean> => this.holds.isLoaded({ dimension, box: cellAt(home) });
    let markersWork: boolean | undefined;
    /** Undefined if markers cannot tell. */
    const list = async (piece: Box, counts: number[]): Promise<Findings['found'] | undefined> => {
      const total = sum(counts);
      if (total < FOR_MARKERS.least || total > FOR_MARKERS.most || !(markersWork ??= await hasEntities()))
        return undefined;
      const all: Findings['found'] = [];
      for (const block of blocks.filter((_, index) => counts[index])) {
        const points = await markers.positionsOf(block, piece);
        if (!points) return undefined;
        all.push(...points.map((point) => ({ block, ...point })));
      }
      markersWork = all.length === total;
      return markersWork ? all.sort((a, b) => a.y - b.y || a.z - b.z || a.x - b.x) : undefined;
    };
    const add = (points: Findings['found']): void =>
      void found.push(...points.filter(accept).slice(0, limit - found.length));
    const locate = async (piece: Box, counts: number[]): Promise<void> => {
      if (found.length >= limit || sum(counts) === 0) return;
      const block = blocks[counts.findIndex((count) => count >= volumeOf(piece))];
      if (block) return add(splitBox(piece, 1).map(({ min }) => ({ block, ...min })));
      if (performance.now() > deadline) return void (findings.isCutShort = true);
      const listed = await list(piece, counts);
      if (listed) return add(listed);
      const [first, second] = halvesOf(piece, ['y', 'z', 'x']);
      const inFirst = await countAll(first, counts);
      await locate(first, inFirst);
      await locate(
        second,
        counts.map((count, index) => Math.max(0, count - (inFirst[index] ?? 0))),
      );
    };
    try {
      for (const [piece, counts] of counted) await locate(piece, counts);
    } finally {
      await markers.end();
    }
  }

  private async count({ dimension, box }: Region, block: string, corner: Point, wanted: Wanted): Promise<number> {
    wanted.signal?.throwIfAborted();
    if (performance.now() > (wanted.countingDeadline ?? Infinity))
      throw new Failure('too_large', 'With RCON alone, that takes too long. Scan a smaller box, or for fewer blocks.');
    if (!NOT_COPIED.test(block))
      return this.commands.clone(dimension, box, subtractPoints(corner, box.min), `filtered ${block}`);
    const isAbsent = splitBox(box, 1).map(({ min }) => `unless block ${printPoint(min)} ${block}`);
    if (await this.commands.passes(dimension, isAbsent)) return 0;
    if (volumeOf(box) === 1) return 1;
    let total = 0;
    for (const half of halvesOf(box)) total += await this.count({ dimension, box: half }, block, corner, wanted);
    return total;
  }

  /** Without `strict`, copies that lack their support break and drop. */
  private async clear({ dimension, box }: Region): Promise<void> {
    await this.snapshots.fillWithBarriers(dimension, box);
    if (!(await this.commands.hasStrict()))
      await this.commands.run(dimension, `kill ${selectorOf(box, 'type=!player')}`, /^(?:Killed|No entity)/);
  }
}
