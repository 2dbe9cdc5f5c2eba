import type { Position } from './position.ts';

/** In the order in which packets number them. */
export const SIDES = ['down', 'up', 'north', 'south', 'west', 'east'] as const;
export type Side = (typeof SIDES)[number];
/** Clockwise from yaw 0. */
export const COMPASS = ['south', 'west', 'north', 'east'] as const;

const STEPS = {
  down: [0, -1, 0],
  up: [0, 1, 0],
  north: [0, 0, -1],
  south: [0, 0, 1],
  west: [-1, 0, 0],
  east: [1, 0, 0],
} as const;

export function beside({ x, y, z }: Position, side: Side): Position {
  const step = STEPS[side];
  return { x: x + step[0], y: y + step[1], z: z + step[2] };
}

export function opposite(side: Side): Side {
  return SIDES[SIDES.indexOf(side) ^ 1] ?? side;
}

export function clockwise(side: Side): Side {
  return COMPASS[(COMPASS.findIndex((each) => each === side) + 1) % 4] ?? side;
}

export function headingOf(yaw: number): Side {
  return COMPASS[Math.round(yaw / 90) & 3] ?? 'south';
}

/** A block's `facing`. */
export function facingOf({ properties }: { properties: { facing?: string } }): Side {
  return SIDES.find((side) => side === properties.facing) ?? 'north';
}
