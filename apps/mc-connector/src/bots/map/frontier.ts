import type { MapChunk } from '@lodewright/contracts';

export interface Target {
  /** The chunk's middle, in blocks. */
  x: number;
  z: number;
  distance: number;
}

/** Turning right round costs as much as this many blocks of walking. */
const ABOUT_TURN = 48;
/** The same for a chunk whose mapped neighbours are all water. */
const OPEN_WATER = 96;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
const COMPASS = ['south', 'south-west', 'west', 'north-west', 'north', 'north-east', 'east', 'south-east'];

type Flat = { x: number; z: number };

/** In the game's degrees: 0 is south, and 90 is west. */
const bearing = (from: Flat, to: Flat): number => (Math.atan2(from.x - to.x, to.z - from.z) * 180) / Math.PI;

export const directionOf = (from: Flat, to: Flat): string =>
  COMPASS[(Math.round(bearing(from, to) / 45) + 8) % 8] ?? 'south';

/** The unmapped chunks beside mapped ones, the best first. `chunks` is the map within `radius` chunks of `from`. */
export function rankFrontier(chunks: readonly MapChunk[], from: Flat, yaw: number, radius: number): Target[] {
  const known = new Map(chunks.map((chunk) => [`${chunk.x} ${chunk.z}`, chunk]));
  const [ownX, ownZ] = [Math.floor(from.x) >> 4, Math.floor(from.z) >> 4];
  const frontier = new Map<string, Flat & { water: number[] }>();
  const offer = (x: number, z: number, water: number): void => {
    const key = `${x} ${z}`;
    if (known.has(key) || Math.max(Math.abs(x - ownX), Math.abs(z - ownZ)) > radius) return;
    frontier.set(key, { x: x * 16 + 8, z: z * 16 + 8, water: [...(frontier.get(key)?.water ?? []), water] });
  };
  for (const { x, z, survey, unreachable } of chunks)
    if (survey && !unreachable) for (const [dx, dz] of SIDES) offer(x + dx, z + dz, survey.water);
  // Where the map is blank, exploring starts from the bot's own chunk.
  if (!known.has(`${ownX} ${ownZ}`)) for (const [dx, dz] of SIDES) offer(ownX + dx, ownZ + dz, 0);

  return [...frontier.values()]
    .map(({ water, ...middle }) => {
      const distance = Math.hypot(middle.x - from.x, middle.z - from.z);
      const turn = Math.abs(((bearing(from, middle) - yaw + 900) % 360) - 180);
      const wet = water.reduce((sum, share) => sum + share, 0) / water.length / 100;
      return {
        target: { ...middle, distance: Math.round(distance) },
        cost: distance + (ABOUT_TURN * turn) / 180 + OPEN_WATER * wet,
      };
    })
    .sort((a, b) => a.cost - b.cost)
    .map(({ target }) => target);
}
