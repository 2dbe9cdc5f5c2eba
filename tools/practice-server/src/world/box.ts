import type { Position } from './position.ts';

/** The low corner's x, y and z, then the high corner's. */
export type Box = readonly [number, number, number, number, number, number];

/** Boxes that only touch do not overlap, whatever rounding did to them. */
export const SLACK = 1e-5;

export function boxAround({ x, y, z }: Position, width: number, height: number): Box {
  return [x - width / 2, y, z - width / 2, x + width / 2, y + height, z + width / 2];
}

export function cubeAt({ x, y, z }: Position): Box {
  return [x, y, z, x + 1, y + 1, z + 1];
}

export function shifted(box: Box, { x, y, z }: Position): Box {
  return [box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z];
}

export function grown(box: Box, aside: number, upright = aside): Box {
  return [box[0] - aside, box[1] - upright, box[2] - aside, box[3] + aside, box[4] + upright, box[5] + aside];
}

export function overlaps(a: Box, b: Box): boolean {
  return overlapsOn(0, a, b) && overlapsOn(1, a, b) && overlapsOn(2, a, b);
}

export function overlapsOn(axis: number, a: Box, b: Box): boolean {
  return (a[axis] ?? 0) < (b[axis + 3] ?? 0) - SLACK && (a[axis + 3] ?? 0) > (b[axis] ?? 0) + SLACK;
}

export function distanceTo(box: Box, { x, y, z }: Position): number {
  const gap = (low: number, at: number, high: number): number => Math.max(low - at, 0, at - high);
  return Math.hypot(gap(box[0], x, box[3]), gap(box[1], y, box[4]), gap(box[2], z, box[5]));
}

/** The blocks that a box reaches into. */
export function blocksIn(box: Box): Position[] {
  const blocks: Position[] = [];
  for (let x = Math.floor(box[0] + SLACK); x < box[3] - SLACK; x++) {
    for (let z = Math.floor(box[2] + SLACK); z < box[5] - SLACK; z++)
      for (let y = Math.floor(box[1] + SLACK); y < box[4] - SLACK; y++) blocks.push({ x, y, z });
  }
  return blocks;
}
