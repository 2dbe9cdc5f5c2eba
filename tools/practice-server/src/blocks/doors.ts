import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { beside, facingOf, headingOf, opposite } from '../world/sides.ts';
import { otherHalf } from './support.ts';
import { altered } from './traits.ts';

/** Opens or shuts a door, a trapdoor or a gate. False for any other block, and for iron. */
export function swing(dimension: Dimension, at: Position, yaw: number): boolean {
  const traits = dimension.traits(at);
  if (!/^(?!iron).*_(door|trapdoor|fence_gate)$/.test(traits.name)) return false;
  const open = String(traits.properties.open !== 'true');
  // A gate opens away from the player.
  const turns = traits.name.endsWith('_gate') && open === 'true' && facingOf(traits) === opposite(headingOf(yaw));
  dimension.setState(at, altered(traits, turns ? { open, facing: headingOf(yaw) } : { open }));
  const half = otherHalf(traits);
  const other = half && dimension.traits(beside(at, half));
  if (half && other?.name === traits.name) dimension.setState(beside(at, half), altered(other, { open }));
  return true;
}
