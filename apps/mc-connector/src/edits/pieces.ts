import { type Box, boxBetween, type Point, sizeOf, splitBox } from '@lodewright/minecraft';

export function grow({ min, max }: Box, by: number, upAndDown = by): Box {
  return {
    min: { x: min.x - by, y: min.y - upAndDown, z: min.z - by },
    max: { x: max.x + by, y: max.y + upAndDown, z: max.z + by },
  };
}

/** Cuts a box into pieces no larger than `most` on each axis. */
export function tile({ min, max }: Box, most: Point): Box[] {
  const pieces: Box[] = [];
  for (let y = min.y; y <= max.y; y += most.y)
    for (let z = min.z; z <= max.z; z += most.z)
      for (let x = min.x; x <= max.x; x += most.x) {
        const far = { x: x + most.x - 1, y: y + most.y - 1, z: z + most.z - 1 };
        pieces.push({ min: { x, y, z }, max: boxBetween(far, max).min });
      }
  return pieces;
}

/** Pieces of full height. A `clone` without `strict` would break a door or plant that a level cut ran through. */
export function columnsOf(box: Box, limit: number): Box[] {
  const size = sizeOf(box);
  if (size.y > limit) return splitBox(box, limit);
  const footprint = Math.floor(limit / size.y);
  const x = Math.min(size.x, Math.max(Math.floor(Math.sqrt(footprint)), Math.floor(footprint / size.z)));
  return tile(box, { x, y: size.y, z: Math.floor(footprint / x) });
}

/** A box's six outermost layers. */
export function facesOf({ min, max }: Box): Box[] {
  return (['x', 'y', 'z'] as const).flatMap((axis) => [
    { min, max: { ...max, [axis]: min[axis] } },
    { min: { ...min, [axis]: max[axis] }, max },
  ]);
}
