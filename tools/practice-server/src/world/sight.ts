import { distanceTo } from './box.ts';
import { surfaceIn } from './chunk.ts';
import type { Dimension } from './dimension.ts';
import { blockAt, chunkOf, distance, plus, type Position, scaled } from './position.ts';

const STEP = 0.2;

/** Points a fifth of a block apart, strictly between two others. */
export function* pointsBetween(from: Position, to: Position): Generator<Position> {
  const steps = Math.ceil(distance(from, to) / STEP);
  const step = scaled(plus(to, scaled(from, -1)), 1 / steps);
  for (let i = 1; i < steps; i++) yield plus(from, scaled(step, i));
}

export function isInSight(dimension: Dimension, from: Position, to: Position): boolean {
  for (const point of pointsBetween(from, to)) {
    const at = blockAt(point);
    const { boxes, isCube } = dimension.traits(at);
    // Thin blocks such as doors are thickened, so that no step can pass over one.
    if (isCube || boxes.some((box) => distanceTo(box, plus(point, scaled(at, -1))) < STEP / 4)) return false;
  }
  return true;
}

export function seesSky(dimension: Dimension, point: Position): boolean {
  const { x, y, z } = blockAt(point);
  for (let above = surfaceIn(dimension.chunk(...chunkOf(point)), x, z) - 1; above >= y; above--)
    if (dimension.block({ x, y: above, z }).filterLight > 0) return false;
  return true;
}
