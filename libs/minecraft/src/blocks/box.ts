export interface Point {
  x: number;
  y: number;
  z: number;
}

/** Whole blocks, both corners included. */
export interface Box {
  min: Point;
  max: Point;
}

const each = (value: (axis: keyof Point) => number): Point => ({ x: value('x'), y: value('y'), z: value('z') });

export const addPoints = (a: Point, b: Point): Point => each((axis) => a[axis] + b[axis]);
export const subtractPoints = (a: Point, b: Point): Point => each((axis) => a[axis] - b[axis]);
export const printPoint = ({ x, y, z }: Point): string => `${x} ${y} ${z}`;
export const printBox = ({ min, max }: Box): string => `${printPoint(min)} ${printPoint(max)}`;

export function boxBetween(a: Point, b: Point): Box {
  return { min: each((axis) => Math.min(a[axis], b[axis])), max: each((axis) => Math.max(a[axis], b[axis])) };
}

export const sizeOf = ({ min, max }: Box): Point => each((axis) => max[axis] - min[axis] + 1);

export function volumeOf(box: Box): number {
  const { x, y, z } = sizeOf(box);
  return x * y * z;
}

export const moveBox = ({ min, max }: Box, by: Point): Box => ({ min: addPoints(min, by), max: addPoints(max, by) });

export function boxAround(a: Box, b: Box): Box {
  return { min: boxBetween(a.min, b.min).min, max: boxBetween(a.max, b.max).max };
}

export function overlapOf(a: Box, b: Box): Box | undefined {
  const [min, max] = [boxBetween(a.min, b.min).max, boxBetween(a.max, b.max).min];
  return min.x <= max.x && min.y <= max.y && min.z <= max.z ? { min, max } : undefined;
}

export function boxHolds({ min, max }: Box, { x, y, z }: Point): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
}

/** Cuts a box into pieces of at most `limit` blocks, lowest first. Layers stay whole where they fit. */
export function splitBox(box: Box, limit: number): Box[] {
  const size = sizeOf(box);
  const x = Math.min(size.x, limit);
  const z = Math.min(size.z, Math.floor(limit / x));
  const step = { x, z, y: Math.min(size.y, Math.floor(limit / (x * z))) };
  const pieces: Box[] = [];
  for (let y = box.min.y; y <= box.max.y; y += step.y)
    for (let z = box.min.z; z <= box.max.z; z += step.z)
      for (let x = box.min.x; x <= box.max.x; x += step.x) {
        const min = { x, y, z };
        pieces.push({ min, max: each((axis) => Math.min(min[axis] + step[axis] - 1, box.max[axis])) });
      }
  return pieces;
}
