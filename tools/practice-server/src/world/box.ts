import type { Dimension } from './dimension.ts';
import type { Position } from './position.ts';

/** The low corner's x, y and z, then the high corner's. */
export type Box = readonly [number, number, number, number, number, number];

/** Boxes that only touch do not overlap, whatever rounding did to them. */
const SLACK = 1e-5;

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

function overlapsOn(axis: number, a: Box, b: Box): boolean {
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

/** The solid boxes that overlap a box. */
export function obstaclesIn(dimension: Dimension, box: Box): Box[] {
  const found: Box[] = [];
  // Fences and walls reach half a block into the block above.
  for (const at of blocksIn([box[0], box[1] - 0.5, box[2], box[3], box[4], box[5]])) {
    for (const part of dimension.traits(at).boxes) {
      const obstacle = shifted(part, at);
      if (overlaps(obstacle, box)) found.push(obstacle);
    }
  }
  return found;
}

/** How much of a move a box can make. As in the game, it goes one axis at a time, the vertical first. */
export function sweep(dimension: Dimension, box: Box, { x, y, z }: Position): Position {
  const [low, high] = [(by: number): number => Math.min(0, by), (by: number): number => Math.max(0, by)];
  const path: Box = [
    box[0] + low(x),
    box[1] + low(y),
    box[2] + low(z),
    box[3] + high(x),
    box[4] + high(y),
    box[5] + high(z),
  ];
  const obstacles = obstaclesIn(dimension, path);
  const made = { x: 0, y: 0, z: 0 };
  for (const axis of Math.abs(x) < Math.abs(z) ? [1, 2, 0] : [1, 0, 2]) {
    const from = shifted(box, made);
    let step = [x, y, z][axis] ?? 0;
    for (const obstacle of obstacles) {
      if (!overlapsOn((axis + 1) % 3, from, obstacle) || !overlapsOn((axis + 2) % 3, from, obstacle)) continue;
      const ahead = (obstacle[axis] ?? 0) - (from[axis + 3] ?? 0);
      const behind = (obstacle[axis + 3] ?? 0) - (from[axis] ?? 0);
      if (step > 0 && ahead > -SLACK) step = Math.min(step, Math.max(0, ahead));
      if (step < 0 && behind < SLACK) step = Math.max(step, Math.min(0, behind));
    }
    made[axis === 0 ? 'x' : axis === 1 ? 'y' : 'z'] = step;
  }
  return made;
}
