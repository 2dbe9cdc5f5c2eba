import { isAir } from '@lodewright/minecraft';
import { isOpaque, lightOf } from '../shapes/traits.ts';
import type { Site } from './site.ts';

/** The cells in these rooms where a monster can spawn: on an opaque floor, with no light from any block. */
export function darkFloors(site: Site, rooms: number[][]): number[] {
  const { blocks, up } = site;
  const stopsLight = site.test(isOpaque);
  const levels = [0, ...blocks.palette.map(lightOf)];
  const byLevel: number[][] = Array.from({ length: 16 }, () => []);
  blocks.cells.forEach((cell, index) => levels[cell] && byLevel[Math.min(15, levels[cell])]?.push(index));
  const lit = new Uint8Array(blocks.cells.length);
  for (let level = 15; level > 0; level--)
    for (const index of byLevel[level] ?? []) {
      if (lit[index] !== 0) continue;
      lit[index] = 1;
      if (site.isAtRim(index)) continue;
      for (const step of [...site.sides, up, -up])
        if (!stopsLight(index + step)) byLevel[level - 1]?.push(index + step);
    }
  const isEmpty = site.test(isAir);
  return rooms.flat().filter((index) => !lit[index] && isEmpty(index) && stopsLight(index - up));
}
