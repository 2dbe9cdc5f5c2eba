import { checkClaim, Failure, type Principal } from '@lodewright/contracts';
import { boxBetween, type Point } from '@lodewright/minecraft';
import { type Ask, type memorise, OVERWORLD, type ToolInput } from '@lodewright/tools';

type Input = ToolInput<typeof memorise>;

const blockOf = ({ x, y, z }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) });

/** A player's own area is a claim. It is checked against the world, and then names them as its owner. */
export async function withCheckedClaim(input: Input, name: string, principal: Principal, ask: Ask): Promise<Input> {
  const area = input.location as { from?: Point; to: Point; dimension?: string; owner?: string } | undefined;
  if (!area?.from || principal.role === 'admin' || principal.role === 'operator') return input;
  if (area.owner !== undefined && area.owner.toLowerCase() !== principal.name.toLowerCase())
    throw new Failure('refused', 'Only an operator may name another player as the owner. Leave owner out.');
  const { from, to, dimension = OVERWORLD } = area;
  await ask(checkClaim, { principal, name, dimension, ...boxBetween(blockOf(from), blockOf(to)) });
  return principal.id.startsWith('player:') ? { ...input, location: { ...area, from, owner: principal.name } } : input;
}
