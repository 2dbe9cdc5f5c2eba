import { CARDINALS, type Point } from '../geometry/point.ts';
import { type Terrain, UNKNOWN } from './cell.ts';

/** Whether breaking a block would let lava in, or open a way down to it. */
export function holdsBackLava(terrain: Terrain, { x, y, z }: Point): boolean {
  if (terrain.cell(x, y + 1, z).lava || terrain.cell(x, y - 1, z).lava) return true;
  return CARDINALS.some(([dx, dz]) => terrain.cell(x + dx, y, z + dz).lava);
}

/** Whether breaking a block would let in lava, water or falling sand or drop the floor, or might, at the edge of what is loaded. */
export function isRiskyToDig(terrain: Terrain, { x, y, z }: Point): boolean {
  const over = terrain.cell(x, y + 1, z);
  if (over.lava || over.water || over.falls || terrain.cell(x, y - 1, z).lava) return true;
  // The world is generated with gravel that hangs over nothing, and falls as soon as a neighbour changes.
  if (terrain.cell(x, y - 1, z).falls && terrain.cell(x, y - 2, z).open) return true;
  for (const [dx, dz] of CARDINALS) {
    const side = terrain.cell(x + dx, y, z + dz);
    if (side.lava || side.water || side === UNKNOWN) return true;
  }
  return false;
}
