import { CARDINALS, type Point } from '../geometry/point.ts';
import { type Terrain, UNKNOWN } from '../terrain/cell.ts';

/** An animal that can walk this far is free. */
const FREE_RANGE = 64;
const MAX_DROP = 3;

/** Whether fences, walls, gates or a pit keep an animal in. A gate counts as shut, since it may be open for a moment. */
export function isPenned(terrain: Terrain, position: Point): boolean {
  const start = { x: Math.floor(position.x), y: Math.ceil(position.y - 0.4), z: Math.floor(position.z) };
  const isRoom = (x: number, y: number, z: number): boolean => terrain.cell(x, y, z).low && !terrain.cell(x, y, z).door;
  const holds = (x: number, y: number, z: number): boolean =>
    terrain.cell(x, y - 1, z).floor || terrain.cell(x, y, z).water;
  const seen = new Set<number>();
  // Depth first, which in the open runs straight out.
  const open = [start];
  for (let at = open.pop(); at; at = open.pop())
    for (const [dx, dz] of CARDINALS) {
      const [x, z] = [at.x + dx, at.z + dz];
      const [i, j] = [x - start.x, z - start.z];
      if (Math.max(Math.abs(i), Math.abs(j)) >= FREE_RANGE || terrain.cell(x, at.y, z) === UNKNOWN) return false;
      let y = terrain.cell(x, at.y, z).floor ? at.y + 1 : at.y;
      while (y > at.y - MAX_DROP && isRoom(x, y, z) && !holds(x, y, z)) y--;
      const key = (y * 256 + i) * 256 + j;
      if (!isRoom(x, y, z) || !holds(x, y, z) || seen.has(key)) continue;
      seen.add(key);
      open.push({ x, y, z });
    }
  return true;
}
