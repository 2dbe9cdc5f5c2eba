import { inflateSync } from 'node:zlib';
import { columnColour, paintOf, tintOf } from './map-colours.ts';
import { Surface } from './surface.ts';

const MAX_UNPACKED_BYTES = 100_000;

/** A chunk as a bot surveyed it. */
export interface SeenChunk {
  x: number;
  z: number;
  height: number;
  biome: string;
  surface: string;
  columns: string | null;
}

type Column = [block: string, y: number, depth: number] | null;

function columnsOf({ columns, surface, height }: SeenChunk): Column[] {
  if (columns === null) return new Array<Column>(256).fill([surface, height, 0]);
  const json = inflateSync(Buffer.from(columns, 'base64'), { maxOutputLength: MAX_UNPACKED_BYTES });
  return JSON.parse(json.toString()) as Column[];
}

/** Of one region's chunks. One that was surveyed without its columns has a single colour. */
export function seenSurface(chunks: SeenChunk[]): Surface {
  const surface = new Surface();
  for (const chunk of chunks)
    for (const [index, column] of columnsOf(chunk).entries()) {
      if (!column) continue;
      const [block, y, depth] = column;
      const colour = columnColour(paintOf(block), tintOf(chunk.biome), depth);
      surface.set((chunk.x & 31) * 16 + (index & 15), (chunk.z & 31) * 16 + (index >> 4), colour, y + depth);
    }
  return surface;
}
