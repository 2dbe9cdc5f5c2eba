import type { Point } from '../geometry/point.ts';
import type { LoadedTerrain } from './loaded-terrain.ts';
import { eachInSection, type Section } from './sections.ts';

export interface Found extends Point {
  name: string;
  distance: number;
}

export interface Search {
  names: ReadonlySet<string>;
  from: Point;
  radius: number;
  limit: number;
  accept?: (found: Found) => boolean;
}

/** The nearest blocks, measured between whole block positions. Sections are read nearest first, until none could improve the list. */
export function searchBlocks(terrain: LoadedTerrain, { names, from, radius, limit, accept }: Search): Found[] {
  const gap = (low: number, at: number): number => Math.max(low - at, at - low - 15, 0);
  const wanted = new Map<number, boolean>();
  const isWanted = (state: number): boolean => {
    if (!wanted.has(state)) wanted.set(state, names.has(terrain.ofState(state).name));
    return wanted.get(state) === true;
  };

  const sections: (Point & { section: Section; distance: number })[] = [];
  for (let x = (from.x - radius) & ~15; x <= from.x + radius; x += 16) {
    for (let z = (from.z - radius) & ~15; z <= from.z + radius; z += 16) {
      const column = terrain.column(x >> 4, z >> 4);
      const across = gap(x, from.x) ** 2 + gap(z, from.z) ** 2;
      column?.sections.forEach((section, index) => {
        const y = column.minY + index * 16;
        const distance = Math.sqrt(across + gap(y, from.y) ** 2);
        const { palette, value } = section.data;
        const mayHave = value !== undefined ? isWanted(value) : (palette?.some(isWanted) ?? true);
        if (distance <= radius && mayHave) sections.push({ x, y, z, section, distance });
      });
    }
  }

  let found: Found[] = [];
  let farthest = radius;
  const trim = (): void => {
    found = found.sort((a, b) => a.distance - b.distance).slice(0, limit);
    if (found.length === limit) farthest = found.at(-1)?.distance ?? radius;
  };
  for (const corner of sections.sort((a, b) => a.distance - b.distance)) {
    if (corner.distance > farthest) break;
    eachInSection(corner.section, isWanted, (index, state) => {
      const [x, y, z] = [corner.x + (index & 15), corner.y + (index >> 8), corner.z + ((index >> 4) & 15)];
      const distance = Math.sqrt((x - from.x) ** 2 + (y - from.y) ** 2 + (z - from.z) ** 2);
      if (distance > farthest) return;
      const block = { x, y, z, name: terrain.ofState(state).name, distance };
      if (accept?.(block) ?? true) found.push(block);
    });
    if (found.length >= limit) trim();
  }
  trim();
  return found;
}
