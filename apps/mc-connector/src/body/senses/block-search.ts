import type { Point } from '../point.ts';
import type { LoadedTerrain, Section } from '../terrain/loaded-terrain.ts';

export interface Found extends Point {
  name: string;
  distance: number;
}

const SECTION_VOLUME = 4_096;

/** Calls `visit` with the index and state of each wanted block. A section's palette mostly shows that it has none. */
export function eachInSection(
  { data: blocks }: Section,
  isWanted: (state: number) => boolean,
  visit: (index: number, state: number) => void,
): void {
  const { palette, value, data: bits } = blocks;
  if (value !== undefined ? !isWanted(value) : palette && !palette.some(isWanted)) return;
  if (!palette || bits?.bitsPerValue !== 4) {
    for (let index = 0; index < SECTION_VOLUME; index++) {
      const state = blocks.get(index);
      if (isWanted(state)) visit(index, state);
    }
    return;
  }
  // Most sections have eight blocks to a word, and all eight are tested at once: a match makes a zero nibble.
  const words = bits.data;
  palette.forEach((state, entry) => {
    if (!isWanted(state)) return;
    const pattern = Math.imul(entry, 0x11111111);
    for (let at = 0; at < words.length; at++) {
      const word = (words[at] ?? 0) ^ pattern;
      if (((word - 0x11111111) & ~word & 0x88888888) === 0) continue;
      for (let nibble = 0; nibble < 8; nibble++)
        if (((word >>> (nibble * 4)) & 15) === 0) visit(at * 8 + nibble, state);
    }
  });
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
