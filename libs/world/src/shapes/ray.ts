import type { Point } from '@lodewright/minecraft';
import type { Part } from './parts.ts';

export const AXES = ['x', 'y', 'z'] as const;

export interface Entry {
  /** In lengths of the ray's direction. Negative if it is behind the ray's start. */
  distance: number;
  /** That which the face is across. */
  axis: keyof Point;
}

/** Where a line first enters a part of the block at 0, 0, 0. */
export function entryInto(part: Part, start: Point, direction: Point): Entry | undefined {
  const entry: Entry = { distance: -Infinity, axis: 'y' };
  let exit = Infinity;
  for (const [index, axis] of AXES.entries()) {
    const one = (Number(part[index]) / 16 - start[axis]) / direction[axis];
    const other = (Number(part[index + 3]) / 16 - start[axis]) / direction[axis];
    if (Math.min(one, other) > entry.distance) Object.assign(entry, { distance: Math.min(one, other), axis });
    exit = Math.min(exit, Math.max(one, other));
  }
  return entry.distance <= exit ? entry : undefined;
}
