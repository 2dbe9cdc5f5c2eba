import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { beside, SIDES } from '../world/sides.ts';
import { altered, type Traits } from './traits.ts';

/** Leaves this far from a log, or farther, have this distance. */
export const NO_LOG = '7';
const LOG = /_(log|wood|hyphae)$|(crimson|warped)_stem$/;

function distanceOf({ name, isLeaves, properties }: Traits): number {
  return isLeaves ? Number(properties.distance) : LOG.test(name) ? 0 : Infinity;
}

/** A scheduled tick: leaves work out how far the nearest log is, and tell the leaves around them. */
export function measureLeaves(dimension: Dimension, at: Position): void {
  const traits = dimension.traits(at);
  if (!traits.isLeaves) return;
  const around = SIDES.map((side) => beside(at, side));
  const distance = String(Math.min(Number(NO_LOG), ...around.map((next) => distanceOf(dimension.traits(next)) + 1)));
  if (distance === traits.properties.distance) return;
  dimension.setState(at, altered(traits, { distance }));
  for (const next of around)
    if (dimension.traits(next).isLeaves) dimension.schedule.add(next, dimension.game.level.gameTime + 1);
}
