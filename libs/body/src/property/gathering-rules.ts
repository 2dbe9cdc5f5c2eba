import type { Client } from '../client/client.ts';
import { CARDINALS, textOf } from '../geometry/point.ts';
import type { Found } from '../terrain/block-search.ts';
import { isProduce, isUnripe } from './crops.ts';
import type { LandAccess } from './land-access.ts';

/** A log counts as a tree's only if natural leaves are above or beside it. Otherwise it is somebody's wall. */
export function isOfTree({ terrain }: Client, { name, x, y, z }: Found): boolean {
  if (!name.endsWith('_log')) return true;
  for (let dy = -1; dy <= 12; dy++) {
    const isLeafy = CARDINALS.some(([dx, dz]) => {
      const cell = terrain.cell(x + dx, y + dy, z + dz);
      return cell.natural && cell.name.endsWith('_leaves');
    });
    if (isLeafy) return true;
    if (dy > 0 && !terrain.cell(x, y + dy, z).name.endsWith('_log')) return false;
  }
  return false;
}

const REASONS = {
  area: 'is in a remembered area',
  settled: 'is on settled land',
  unripe: 'is not ripe, or is the root of its plant',
};
export type Reason = keyof typeof REASONS;

/** Why a block may not be gathered. A field's ripe produce may be, for whoever may work there. */
export function reasonToLeave({ land, terrain }: Client & { land: LandAccess }, block: Found): Reason | undefined {
  const claim = land.areaAt(block) ? 'area' : land.zoneOf(block) === 'wild' ? undefined : 'settled';
  if (claim && !(isProduce(terrain, block) && land.mayWorkAt(block))) return claim;
  return isUnripe(terrain, block) ? 'unripe' : undefined;
}

export const leftNote = (block: Found, reason: Reason): string =>
  `The bot left the ${block.name} at ${textOf(block)}: that ${REASONS[reason]}.`;
