import type { Place } from '@lodewright/contracts';
import { itemsOf, numberOf, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import { positionOf } from '../entities/entity-fields.ts';

/** From a player's data just after a death. Of one who has already respawned, the game remembers the block. */
export function placeOfDeath(data: Tag | undefined): { isDead: boolean; position?: Place } {
  const isDead = numberOf(tagAt(data, 'Health')) === 0;
  const dimension = stringOf(isDead ? tagAt(data, 'Dimension') : tagAt(data, 'LastDeathLocation', 'dimension'));
  const [x = 0, y = 0, z = 0] = itemsOf(tagAt(data, 'LastDeathLocation', 'pos')).map(numberOf);
  const point = isDead && data ? positionOf(data) : { x, y, z };
  return { isDead, position: point && dimension !== undefined ? { ...point, dimension } : undefined };
}
