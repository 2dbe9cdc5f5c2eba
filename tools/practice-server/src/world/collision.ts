import { blocksIn, type Box, overlaps, overlapsOn, shifted, SLACK } from './box.ts';
import type { Dimension } from './dimension.ts';
import type { Position } from './position.ts';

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
