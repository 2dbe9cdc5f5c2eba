import { Failure } from '@lodewright/contracts';
import {
  addPoints,
  type BlockState,
  type Box,
  forEachIn,
  parseBlockState,
  type Point,
  printBlockState,
  printBox,
  printPoint,
  splitBox,
  Structure,
  volumeOf,
} from '@lodewright/minecraft';
import type { Blocks } from '@lodewright/world';
import type { BlockCommands } from '../commands/block-commands.ts';
import { halvesOf } from '../commands/pieces.ts';
import type { CellProbe } from '../undo/cell-probe.ts';

/** About as many blocks as one command can test. */
const TESTED_AT_ONCE = 16;

export interface Reading {
  dimension: string;
  /** What the bot or an old save shows, which is tried first. */
  hints: Structure;
  isWanted: (point: Point) => boolean;
  commands: BlockCommands;
  probe: CellProbe;
  blocks: Blocks;
  deadline: number;
}

/** Reads blocks by yes and no, since no command names one. A box that equals itself moved by one holds a single kind. */
export async function readByCommands(reading: Reading): Promise<Structure> {
  const { dimension, hints, isWanted, commands, probe, blocks, deadline } = reading;
  const found = new Structure(hints.box);
  const met: string[] = [];

  const identify = async (cell: Point): Promise<BlockState> => {
    const known = await probe.identify(cell, met);
    if (known) return parseBlockState(known);
    const id = await probe.identify(cell, blocks.ids);
    if (!id)
      throw new Failure(
        'not_seen',
        `The block at ${printPoint(cell)} is of a mod or a newer game, which commands cannot name. Give Lodewright the server's folder.`,
      );
    const properties: Record<string, string> = {};
    for (const [name, values] of blocks.statesOf(id)) {
      const match = await probe.identify(
        cell,
        values.map((value) => `${id}[${name}=${value}]`),
      );
      if (match) Object.assign(properties, parseBlockState(match).properties);
    }
    met.unshift(printBlockState({ id, properties }));
    return { id, properties };
  };

  const read = async (box: Box): Promise<void> => {
    const cells: Point[] = [];
    forEachIn(box, (cell) => isWanted(cell) && cells.push(cell));
    if (cells.length === 0) return;
    if (performance.now() > deadline)
      throw new Failure(
        'too_large',
        "Reading that by commands takes too long. Take a smaller part, or give Lodewright the server's folder.",
      );
    const tests = (cells.length <= TESTED_AT_ONCE ? cells : []).flatMap((cell) => {
      const hint = hints.at(cell);
      return hint && blocks.has(hint.id) ? [`if block ${printPoint(cell)} ${printBlockState(hint)}`] : [];
    });
    if (tests.length === cells.length && (await commands.passes(dimension, tests)))
      return cells.forEach((cell) => found.set(cell, hints.at(cell)));
    const alike = (['x', 'y', 'z'] as const)
      .filter((axis) => box.max[axis] > box.min[axis])
      .map((axis) => {
        const shorter = { min: box.min, max: { ...box.max, [axis]: box.max[axis] - 1 } };
        return `if blocks ${printBox(shorter)} ${printPoint(addPoints(box.min, { x: 0, y: 0, z: 0, [axis]: 1 }))} all`;
      });
    if (volumeOf(box) > 1 && !(await commands.passes(dimension, alike))) {
      for (const half of halvesOf(box)) await read(half);
      return;
    }
    const number = found.numberOf(await identify(box.min));
    for (const cell of cells) found.cells[found.indexOf(cell)] = number;
  };

  for (const piece of splitBox(hints.box, commands.limit)) await read(piece);
  return found;
}
