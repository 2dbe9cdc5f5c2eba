import type { Place, RuleBox } from '@lodewright/contracts';

const AXES = ['x', 'y', 'z'] as const;
/** A jump does not take a player out of a box. */
const JUMP = 1.3;
/** A sprinting jump on ice goes this far between two looks. A longer move on the level, or upwards, is a teleport. */
const MAX_STRIDE = 3;
/** Falling at full speed. */
const MAX_DROP = 20;
const STEP = 0.2;

function contains({ from, to, dimension }: RuleBox, place: Place, wasInside: boolean): boolean {
  const isWithin = (axis: 'x' | 'z'): boolean => place[axis] >= from[axis] && place[axis] < to[axis] + 1;
  // People give a pad's own blocks as often as the air above it, so standing on top counts.
  const top = to.y + 1 + (wasInside ? JUMP : 0);
  return place.dimension === dimension && isWithin('x') && isWithin('z') && place.y >= from.y && place.y <= top;
}

/** `from` is the box's lowest corner. Zero inside it. */
export function distanceTo({ from, to, dimension }: RuleBox, place: Place): number {
  if (place.dimension !== dimension) return Infinity;
  return Math.hypot(...AXES.map((axis) => Math.max(0, from[axis] - place[axis], place[axis] - to[axis] - 1)));
}

export interface Crossing {
  kind: 'enters' | 'leaves';
  /** How far along the move, from 0 to 1. */
  share: number;
  place: Place;
}

/** Where a move crosses a box's sides. It is followed step by step, so that a runner cannot skip a finish line. */
export function crossingsOf(box: RuleBox, wasInside: boolean, from: Place | undefined, to: Place): Crossing[] {
  const start = from ?? to;
  const [x = 0, y = 0, z = 0] = AXES.map((axis) => to[axis] - start[axis]);
  const isOnFoot = start.dimension === to.dimension && Math.hypot(x, z, Math.max(0, y)) <= MAX_STRIDE && -y <= MAX_DROP;
  const length = Math.hypot(x, y, z);
  const steps = isOnFoot && distanceTo(box, to) <= length + JUMP ? Math.max(1, Math.ceil(length / STEP)) : 1;
  const crossings: Crossing[] = [];
  for (let step = 1, isInside = wasInside; step <= steps; step++) {
    const share = step / steps;
    const along = (axis: (typeof AXES)[number], whole: number): number =>
      Math.round((start[axis] + whole * share) * 100) / 100;
    const place =
      step === steps ? to : { x: along('x', x), y: along('y', y), z: along('z', z), dimension: to.dimension };
    if (contains(box, place, isInside) === isInside) continue;
    isInside = !isInside;
    crossings.push({ kind: isInside ? 'enters' : 'leaves', share, place });
  }
  return crossings;
}
