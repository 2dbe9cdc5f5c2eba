import type { Compound } from '../nbt/tag.ts';
import type { Position } from './position.ts';

export const AIR = 0;

/** A cube of 16 blocks a side: one state id if it is all the same, else 4096 in y, z, x order. */
export type Section = number | Uint16Array;

/** A section's biomes by name. `cells` has an index for each cube of 4 blocks a side, unless all are the first. */
export interface SectionBiomes {
  palette: string[];
  cells: Uint16Array | undefined;
}

/** Plain data, so that it can be saved as it is. */
export interface Chunk {
  minY: number;
  sections: Section[];
  blockEntities: Map<string, Compound>;
  /** For each 4 by 4 columns in z, x order, an index into the terrain's biomes. Without it, all is the first. */
  biomes?: Uint8Array;
  /** In place of `biomes`, in a chunk that the game saved. */
  sectionBiomes?: (SectionBiomes | undefined)[];
}

export function emptyChunk(minY: number, height: number): Chunk {
  return { minY, sections: new Array<Section>(height / 16).fill(AIR), blockEntities: new Map() };
}

function indexOf({ x, y, z }: Position): number {
  return ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
}

export function stateIn(chunk: Chunk, position: Position): number {
  const section = chunk.sections[(position.y - chunk.minY) >> 4] ?? AIR;
  return typeof section === 'number' ? section : (section[indexOf(position)] ?? AIR);
}

export function setStateIn(chunk: Chunk, position: Position, state: number): void {
  const level = (position.y - chunk.minY) >> 4;
  const section = chunk.sections[level];
  if (section === undefined || section === state) return;
  const states = typeof section === 'number' ? new Uint16Array(4096).fill(section) : section;
  states[indexOf(position)] = state;
  chunk.sections[level] = states;
}

/** The first free height above the highest block of a column. */
export function surfaceIn(chunk: Chunk, x: number, z: number): number {
  let y = chunk.minY + (chunk.sections.findLastIndex((section) => section !== AIR) + 1) * 16;
  while (y > chunk.minY && stateIn(chunk, { x, y: y - 1, z }) === AIR) y--;
  return y;
}
