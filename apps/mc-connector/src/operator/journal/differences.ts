import { type Box, type Point, volumeOf } from '@lodewright/minecraft';
import { halvesOf } from '../commands/pieces.ts';

export interface Search {
  /** Whether all of the boxes are alike on both sides. */
  isSame(boxes: Box[]): Promise<boolean>;
  /** Asked of a box that differs, before a second difference is looked for. */
  isWorthIt?(box: Box): Promise<boolean>;
  found(cell: Point): Promise<void>;
}

/**
 * Finds the cells in which two regions differ, by halves: the game tells only whether two boxes are alike. A lone
 * difference among n cells takes about log2(n) questions. In a world that moves, a cell may be found that is alike again.
 */
export async function findDifferences(boxes: Box[], search: Search): Promise<void> {
  if (boxes.length === 0 || (await search.isSame(boxes))) return;
  for (const box of boxes) if (boxes.length === 1 || !(await search.isSame([box]))) await narrow(box, search);
}

async function narrow(differing: Box, search: Search): Promise<void> {
  const putOff: Box[] = [];
  let box = differing;
  while (volumeOf(box) > 1) {
    const [first, second] = halvesOf(box);
    const isInSecond = await search.isSame([first]);
    if (!isInSecond) putOff.unshift(second);
    box = isInSecond ? second : first;
  }
  await search.found(box.min);
  if (putOff.length > 1 && (await search.isSame(putOff))) return;
  for (const other of putOff)
    if (!(await search.isSame([other])) && ((await search.isWorthIt?.(other)) ?? true)) await narrow(other, search);
}
