import type { Point } from '@lodewright/minecraft';

export const CORNERS = ['southeast', 'southwest', 'northwest', 'northeast'] as const;
export type Viewpoint = (typeof CORNERS)[number] | 'top';

/** Right and down, in pixels. */
export type Vector = [number, number];

/** A parallel projection. Each axis is a whole number of pixels, so every block of a kind is the same sprite. */
export interface Projection extends Record<keyof Point, Vector> {
  scale: number;
  /** The way to the eye. */
  eye: Point;
}

const reversed = ([right, down]: Vector): Vector => [-right, -down];

export function projectionOf(viewpoint: Viewpoint, scale: number): Projection {
  if (viewpoint === 'top') return { scale, x: [scale, 0], y: [0, 0], z: [0, scale], eye: { x: 0, y: 1, z: 0 } };
  const pixels = (share: number): number => Math.max(1, Math.round(share * scale));
  // Seen from exactly 45 degrees, near and far corners would fall on each other.
  let x: Vector = [pixels(0.82), pixels(0.29)];
  let z: Vector = [-pixels(0.57), pixels(0.41)];
  for (let turns = CORNERS.indexOf(viewpoint); turns > 0; turns--) [x, z] = [reversed(z), x];
  const y: Vector = [0, -pixels(0.87)];
  const area = x[0] * z[1] - z[0] * x[1];
  const eye = { x: (z[0] * y[1]) / area, y: 1, z: (-x[0] * y[1]) / area };
  const length = Math.hypot(eye.x, eye.y, eye.z);
  return { scale, x, y, z, eye: { x: eye.x / length, y: eye.y / length, z: eye.z / length } };
}

export const project = (projection: Projection, { x, y, z }: Point): Vector => [
  x * projection.x[0] + z * projection.z[0],
  x * projection.x[1] + y * projection.y[1] + z * projection.z[1],
];

/** The point at height 0 that is seen at a pixel. */
export function unproject({ x, z }: Projection, [right, down]: Vector): Point {
  const area = x[0] * z[1] - z[0] * x[1];
  return { x: (right * z[1] - down * z[0]) / area, y: 0, z: (down * x[0] - right * x[1]) / area };
}

/** The pixels that a box of this size covers, if its lowest corner is at 0, 0. */
export function extentOf(projection: Projection, size: Point): { start: Vector; width: number; height: number } {
  const edges = (['x', 'y', 'z'] as const).map((axis) => projection[axis].map((step) => step * size[axis]));
  const sum = (way: 0 | 1, pick: (length: number) => number): number =>
    edges.reduce((total, edge) => total + pick(edge[way] ?? 0), 0);
  const back = (length: number): number => Math.min(0, length);
  return { start: [sum(0, back), sum(1, back)], width: sum(0, Math.abs), height: sum(1, Math.abs) };
}
