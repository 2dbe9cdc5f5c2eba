import type { Source } from '../dispatcher/source.ts';
import type { Entity } from '../entities/entity.ts';
import { distance, type Position } from '../world/position.ts';
import { inRange, type Range } from './primitives.ts';

export const SORTS = ['nearest', 'furthest', 'random', 'arbitrary'] as const;

/** A parsed selector, name or UUID. */
export interface Selector {
  playersOnly: boolean;
  /** `@s`. */
  self: boolean;
  limit: number;
  sort: (typeof SORTS)[number];
  origin: { x?: number; y?: number; z?: number };
  volume?: { x?: number; y?: number; z?: number };
  distance?: Range;
  tests: ((entity: Entity) => boolean)[];
}

export function select(selector: Selector, source: Source): Entity[] {
  const { game } = source;
  const origin = { ...source.position, ...selector.origin };
  // Only a selector that speaks of a place keeps to one dimension.
  const local = selector.distance ?? selector.volume ?? Object.keys(selector.origin).length > 0;
  const self = source.entity ? [source.entity] : [];
  const candidates = selector.self ? self : selector.playersOnly ? game.players : game.loadedEntities();
  const found = candidates.filter(
    (entity) =>
      (!local || selector.self || entity.dimension === source.dimension) &&
      (!selector.distance || inRange(distance(entity.position, origin), selector.distance)) &&
      (!selector.volume || touches(entity, origin, selector.volume)) &&
      selector.tests.every((test) => test(entity)),
  );
  const rank = {
    nearest: (entity: Entity) => distance(entity.position, origin),
    furthest: (entity: Entity) => -distance(entity.position, origin),
    random: () => Math.random(),
    arbitrary: () => 0,
  }[selector.sort];
  const ranked = found.map((entity) => ({ entity, rank: rank(entity) })).sort((a, b) => a.rank - b.rank);
  return ranked.slice(0, selector.limit).map(({ entity }) => entity);
}

/** The volume is one block larger than its numbers say, and any part of an entity's box counts. */
function touches({ position, size }: Entity, origin: Position, volume: Partial<Position>): boolean {
  return (['x', 'y', 'z'] as const).every((axis) => {
    const extent = volume[axis] ?? 0;
    const low = position[axis] - (axis === 'y' ? 0 : size.width / 2);
    const high = low + (axis === 'y' ? size.height : size.width);
    return low < origin[axis] + Math.max(0, extent) + 1 && high > origin[axis] + Math.min(0, extent);
  });
}
