import { Failure, MAX_AREA_SIDE, type Principal } from '@lodewright/contracts';
import type { memorise, ToolInput } from '@lodewright/tools';

export const MAX_PLAYERS_AREA = 128;

type Location = ToolInput<typeof memorise>['location'];
type Corners = Partial<Record<'from' | 'to', { x: number; z: number }>>;

/** In blocks, along x and z. Undefined for what is no area. */
export function sidesOfArea(location: Location): number[] | undefined {
  const { from, to } = (location ?? {}) as Corners;
  return from && to && (['x', 'z'] as const).map((axis) => Math.abs(Math.floor(from[axis]) - Math.floor(to[axis])) + 1);
}

/** An area keeps others from building there, and the bot from working there for them. */
export function requireAreaWithinLimit(location: Location, { role }: Principal): void {
  const isOperator = role === 'operator' || role === 'admin';
  const [whose, limit] = isOperator ? ['An', MAX_AREA_SIDE] : ["A player's", MAX_PLAYERS_AREA];
  if (Math.max(0, ...(sidesOfArea(location) ?? [])) - 1 > limit)
    throw new Failure('refused', `${whose} area is at most ${limit} blocks across. Make it smaller.`);
}
