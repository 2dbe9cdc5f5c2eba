import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { clockwise, facingOf, opposite, type Side } from '../world/sides.ts';
import { altered, type Traits } from './traits.ts';

/** The side on which a chest joins another. */
export function joinedSide(traits: Traits): Side | undefined {
  const { type } = traits.properties;
  if (type !== 'left' && type !== 'right') return undefined;
  return type === 'left' ? clockwise(facingOf(traits)) : opposite(clockwise(facingOf(traits)));
}

/** A chest joins a new neighbour that points at it, and is single again when its partner goes. */
export function rejoinChest(dimension: Dimension, at: Position, chest: Traits, side: Side, neighbour: Traits): void {
  if (neighbour.name !== chest.name) {
    if (joinedSide(chest) === side) dimension.setState(at, altered(chest, { type: 'single' }));
  } else if (
    chest.properties.type === 'single' &&
    joinedSide(neighbour) === opposite(side) &&
    facingOf(neighbour) === facingOf(chest)
  ) {
    dimension.setState(at, altered(chest, { type: neighbour.properties.type === 'left' ? 'right' : 'left' }));
  }
}
