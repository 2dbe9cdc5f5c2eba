import {
  type BlockState,
  type Box,
  boxAround,
  boxHolds,
  type Fill,
  isAir,
  moveBox,
  type Point,
  printBlockState,
  splitBox,
  type Structure,
  subtractPoints,
  volumeOf,
} from '@lodewright/minecraft';
import type { BlockCommands } from '../commands/block-commands.ts';
import { cellAt, halvesOf } from '../commands/pieces.ts';
import type { Part } from '../journal/edit.ts';
import { offsetTo } from '../journal/saved-area.ts';

/**
 * How far the counts of a build's fills overstate what it changed. A wall is filled whole and its windows after, so the
 * game counts a window twice, and a doorway twice although it was air all along. What each such cell held before is
 * read from the edit's copy.
 */
export async function overcountOf(
  structure: Structure,
  fills: Fill[],
  parts: Part[],
  commands: BlockCommands,
  /** Boxes that are known to have held only air. */
  open: Box[],
): Promise<number> {
  const [first, last] = [new Uint16Array(structure.cells.length), new Uint16Array(structure.cells.length)];
  const overdrawn = new Set<number>();
  let extra = 0;
  for (const { box, block } of fills) {
    const number = structure.numberOf(block);
    for (let y = box.min.y; y <= box.max.y; y++)
      for (let z = box.min.z; z <= box.max.z; z++)
        for (let index = structure.indexOf({ x: box.min.x, y, z }), x = box.min.x; x <= box.max.x; x++, index++) {
          if (last[index] && last[index] !== number) {
            overdrawn.add(index);
            extra++;
          }
          first[index] ||= number;
          last[index] = number;
        }
  }

  const unknown: Point[] = [];
  const airIn = (numbers: Uint16Array, index: number): number =>
    Number(isAir(structure.palette[(numbers[index] ?? 0) - 1] as BlockState));
  for (const index of overdrawn) {
    const point = structure.pointOf(index);
    if (open.some((box) => boxHolds(box, point))) extra += airIn(last, index) - airIn(first, index);
    else unknown.push(point);
  }

  for (const part of parts) {
    const cells = unknown.filter((point) => boxHolds(part.box, point));
    const [before, after] = [offsetTo('before', part), offsetTo('after', part)];
    /** How many of the cells held the block. The place for the second copy is still free to count into. */
    const held = async (points: Point[], block: BlockState): Promise<number> => {
      const box = boundsOf(points);
      if (volumeOf(box) <= commands.limit) {
        const filter = `filtered ${printBlockState({ ...block, data: undefined })}`;
        const count = await commands.clone(part.dimension, moveBox(box, before), subtractPoints(after, before), filter);
        if (count === 0 || points.length === volumeOf(box)) return count;
        if (count === volumeOf(box)) return points.length;
      }
      const [low] = halvesOf(box, ['y', 'z', 'x']);
      const side = (isLow: boolean): Point[] => points.filter((point) => boxHolds(low, point) === isLow);
      return (await held(side(true), block)) + (await held(side(false), block));
    };
    const wasEmpty = cells.length > 0 && (await isEmpty(part, moveBox(boundsOf(cells), before), commands));
    for (const [numbers, sign] of [
      [first, -1],
      [last, 1],
    ] as const) {
      const byBlock = new Map<number, Point[]>();
      for (const point of cells) {
        const number = numbers[structure.indexOf(point)] ?? 0;
        if (byBlock.get(number)?.push(point) === undefined) byBlock.set(number, [point]);
      }
      for (const [number, points] of byBlock) {
        const block = structure.palette[number - 1] as BlockState;
        extra += sign * (wasEmpty ? (isAir(block) ? points.length : 0) : await held(points, block));
      }
    }
  }
  return extra;
}

const boundsOf = (points: Point[]): Box => points.map(cellAt).reduce(boxAround);

async function isEmpty({ dimension }: Part, box: Box, commands: BlockCommands): Promise<boolean> {
  for (const piece of splitBox(box, commands.limit))
    if ((await commands.countSolid(dimension, piece)) > 0) return false;
  return true;
}
