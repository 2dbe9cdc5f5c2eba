import { type Box, boxBetween, overlapOf, type Point, sizeOf, splitBox } from '@lodewright/minecraft';

const AXES = ['x', 'z', 'y'] as const;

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

export const cellAt = (point: Point): Box => ({ min: point, max: point });

/** Cut across the first of `axes` that is over one block long, or else across the longest. */
export function halvesOf(box: Box, axes?: (keyof Point)[]): [Box, Box] {
  const size = sizeOf(box);
  const [axis = 'x'] = axes?.filter((each) => size[each] > 1) ?? AXES.toSorted((a, b) => size[b] - size[a]);
  const cut = box.min[axis] + (size[axis] >> 1);
  return [
    { min: box.min, max: { ...box.max, [axis]: cut - 1 } },
    { min: { ...box.min, [axis]: cut }, max: box.max },
  ];
}

/** What is left of `box` around `holes`. Level cuts are made last, so that they run only beside a hole. */
export function without(box: Box, holes: readonly Box[]): Box[] {
  const inside = holes.filter((each) => overlapOf(box, each));
  // The middle one, so that the search stays shallow when there are thousands.
  const middle = inside[inside.length >> 1];
  const hole = middle && overlapOf(box, middle);
  if (!hole) return [box];
  const pieces: Box[] = [];
  let { min, max } = box;
  for (const axis of AXES) {
    if (min[axis] < hole.min[axis]) pieces.push({ min, max: { ...max, [axis]: hole.min[axis] - 1 } });
    if (max[axis] > hole.max[axis]) pieces.push({ min: { ...min, [axis]: hole.max[axis] + 1 }, max });
    min = { ...min, [axis]: hole.min[axis] };
    max = { ...max, [axis]: hole.max[axis] };
  }
  return pieces.flatMap((piece) => without(piece, inside));
}

/** Selects the entities that reach into a box. */
export function selectorOf({ min, max }: Box, ...options: string[]): string {
  const extent = `dx=${max.x - min.x},dy=${max.y - min.y},dz=${max.z - min.z}`;
  return `@e[${[`x=${min.x},y=${min.y},z=${min.z}`, extent, ...options].join()}]`;
}
