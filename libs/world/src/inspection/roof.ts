import type { Site } from './site.ts';

/** How high water would stand in each column, if only the design held it in. */
function brimsOf(site: Site): Int16Array {
  const { roofs, sides } = site;
  const brims = new Int16Array(roofs.length).fill(-2);
  const byHeight: number[][] = Array.from({ length: site.blocks.size.y + 1 }, () => []);
  const add = (column: number, height: number): unknown =>
    brims[column] === -2 && byHeight[(brims[column] = Math.max(height, roofs[column] ?? -1)) + 1]?.push(column);
  roofs.forEach((_, column) => site.isAtRim(column) && add(column, -1));
  byHeight.forEach((columns, place) => {
    for (const column of columns) for (const side of sides) add(column + side, place - 1);
  });
  return brims;
}

/**
 * Where the rain falls into a room, each as the cells of one gap. A gap is a pit in the design's top that is at most
 * two wide, unlike a yard, and has a roofed room beside it, unlike a well or a flue.
 */
export function roofHoles(site: Site, rooms: number[][]): number[][] {
  const { roofs, sides, up } = site;
  const brims = brimsOf(site);
  const isPit = (column: number): boolean => (brims[column] ?? 0) - (roofs[column] ?? 0) >= 2;
  const indoors = new Set(rooms.flat());
  const floorOf = (column: number): number => {
    let index = column + (brims[column] ?? 0) * up;
    while (site.isOpen(index - up)) index -= up;
    return index;
  };
  const isNarrow = (column: number): boolean => !sides.every((side) => isPit(column + side));
  const opensOnRoom = (column: number): boolean =>
    !site.stateAt(floorOf(column) - up).id.endsWith('campfire') &&
    sides.some((side) => indoors.has(floorOf(column) + side));
  return site
    .groupsOf([...roofs.keys()].filter(isPit))
    .filter((pit) => pit.every(isNarrow) && pit.some(opensOnRoom))
    .map((pit) => {
      const around = pit.flatMap((column) => sides.map((side) => column + side)).filter((column) => !isPit(column));
      const height = Math.min(...around.map((column) => roofs[column] ?? 0));
      return pit.map((column) => column + height * up);
    });
}
