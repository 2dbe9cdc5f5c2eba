import { boxBetween, boxHolds, type Point, sizeOf } from './box.ts';

export interface Shape {
  shape: 'box' | 'walls' | 'cylinder' | 'sphere' | 'dome' | 'pyramid' | 'line';
  /** Opposite corners of the box that it fills, or a line's ends. */
  from: Point;
  to: Point;
  /** Only its skin, one block thick. A cylinder is open at both ends, and a dome or pyramid underneath. */
  hollow?: boolean;
}

export function forEachInShape({ shape, from, to, hollow }: Shape, visit: (point: Point) => void): void {
  const box = boxBetween(from, to);
  const { min, max } = box;
  const size = sizeOf(box);
  if (shape === 'line') {
    const steps = Math.max(size.x, size.y, size.z) - 1;
    for (let step = 0; step <= steps; step++) {
      const along = (axis: keyof Point): number =>
        from[axis] + Math.round(((to[axis] - from[axis]) * step) / (steps || 1));
      visit({ x: along('x'), y: along('y'), z: along('z') });
    }
    return;
  }

  const off = (value: number, axis: keyof Point): number => ((2 * value - min[axis] - max[axis]) / size[axis]) ** 2;
  const isInside = (x: number, y: number, z: number): boolean => {
    if (shape === 'box') return boxHolds(box, { x, y, z });
    if (shape === 'walls') return boxHolds(box, { x, y: min.y, z });
    const round = off(x, 'x') + off(z, 'z');
    if (shape === 'cylinder') return round <= 1;
    if (shape === 'sphere') return round + off(y, 'y') <= 1;
    const height = Math.max(0, y - min.y);
    if (shape === 'dome') return y <= max.y && round + (height / (size.y - 0.5)) ** 2 <= 1;
    const inset = Math.floor((height * Math.ceil(Math.min(size.x, size.z) / 2)) / size.y);
    return y <= max.y && Math.min(x - min.x, max.x - x, z - min.z, max.z - z) >= inset;
  };
  const isCovered = (x: number, y: number, z: number): boolean =>
    [-1, 1].every((step) => isInside(x + step, y, z) && isInside(x, y + step, z) && isInside(x, y, z + step));
  const onlySkin = hollow === true || shape === 'walls';

  for (let y = min.y; y <= max.y; y++)
    for (let z = min.z; z <= max.z; z++)
      for (let x = min.x; x <= max.x; x++)
        if (isInside(x, y, z) && !(onlySkin && isCovered(x, y, z))) visit({ x, y, z });
}
