import { Failure, MAX_AREA_SIDE, type Principal } from '@lodewright/contracts';

export const MAX_PLAYERS_AREA = 128;

/** An area keeps others from building there, and the bot from working there for them. */
export function requireAreaWithinLimit(sides: number[] | undefined, { role }: Principal): void {
  const isOperator = role === 'operator' || role === 'admin';
  const [whose, limit] = isOperator ? ['An', MAX_AREA_SIDE] : ["A player's", MAX_PLAYERS_AREA];
  if (Math.max(0, ...(sides ?? [])) - 1 > limit)
    throw new Failure('refused', `${whose} area is at most ${limit} blocks across. Make it smaller.`);
}
