import { anyOf, type BlockState, isAir, type Point, subtractPoints } from '@lodewright/minecraft';
import { nameOf, partsOf } from './parts.ts';
import { AXES, entryInto } from './ray.ts';

export type Face = 'up' | 'down' | 'north' | 'east' | 'south' | 'west';

export interface Ray {
  start: Point;
  /** One block long. */
  direction: Point;
}

/** Where a ray comes into a block. */
export interface Crossing {
  at: Point;
  face: Face;
  distance: number;
}

const FACES: Record<keyof Point, [Face, Face]> = { x: ['west', 'east'], y: ['down', 'up'], z: ['north', 'south'] };

/** What a building would simply replace. Somebody who looks at a meadow means the ground, and not a tuft before it. */
const SEEN_THROUGH = anyOf(
  '(short_|tall_)?(dry_)?grass|(large_)?fern|(dead_)?bush|(tall_)?seagrass|(soul_)?fire|snow|vine|glow_lichen|leaf_litter',
  '(warped|crimson|hanging)_roots|nether_sprouts|resin_clump',
);

const faceOf = (axis: keyof Point, { direction }: Ray): Face => FACES[axis][direction[axis] > 0 ? 0 : 1];

/** In the game's degrees, where a yaw of 0 is south and a pitch of 90 is down. */
export function directionOf(yaw: number, pitch: number): Point {
  const [turn, tilt] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180];
  return { x: -Math.sin(turn) * Math.cos(tilt), y: -Math.sin(tilt), z: Math.cos(turn) * Math.cos(tilt) };
}

/** The blocks that a ray passes, in order, after the one that it starts in. */
export function crossingsOf(ray: Ray, reach: number): Crossing[] {
  const { start, direction } = ray;
  const at = { x: Math.floor(start.x), y: Math.floor(start.y), z: Math.floor(start.z) };
  const exit = (axis: keyof Point): number =>
    direction[axis] === 0 ? Infinity : (at[axis] + (direction[axis] > 0 ? 1 : 0) - start[axis]) / direction[axis];
  const crossings: Crossing[] = [];
  for (;;) {
    const axis = AXES.reduce((nearest, other) => (exit(other) < exit(nearest) ? other : nearest));
    const distance = exit(axis);
    if (!(distance <= reach)) return crossings;
    at[axis] += Math.sign(direction[axis]);
    crossings.push({ at: { ...at }, face: faceOf(axis, ray), distance });
  }
}

export const isSeenThrough = (state: BlockState): boolean => isAir(state) || SEEN_THROUGH.test(nameOf(state));

/** Where the ray meets this block's own shape. Undefined if it passes by, as over a slab. */
export function hitOn(state: BlockState, at: Point, ray: Ray): Crossing | undefined {
  const start = subtractPoints(ray.start, at);
  const [entry] = partsOf(state)
    .flatMap((part) => entryInto(part, start, ray.direction) ?? [])
    .sort((a, b) => a.distance - b.distance);
  return entry && { at, face: faceOf(entry.axis, ray), distance: entry.distance };
}
