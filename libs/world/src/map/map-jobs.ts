import { type RegionPlace, savedSurface } from './saved-surface.ts';
import { type SeenChunk, seenSurface } from './seen-surface.ts';
import type { Heights, Surface } from './surface.ts';
import { combineTiles, toPng } from './tile-image.ts';

/** A region's file, or its chunks as bots saw them. */
export type RegionContent = RegionPlace | SeenChunk[];

interface Flat {
  x: number;
  z: number;
}

async function surfaceOf(
  content: RegionContent,
  wants?: (x: number, z: number) => boolean,
): Promise<{ surface: Surface; notes: string[] }> {
  return Array.isArray(content) ? { surface: seenSurface(content), notes: [] } : savedSurface(content, wants);
}

/** All that a map asks of the processor, with plain data in and out, so that it can run in a thread of its own. */
export const MAP_JOBS = {
  draw: async (content: RegionContent): Promise<{ png: Uint8Array; notes: string[] }> => {
    const { surface, notes } = await surfaceOf(content);
    return { png: toPng(surface.toImage()), notes };
  },

  combine: (...tiles: Parameters<typeof combineTiles>): Promise<Uint8Array> => Promise.resolve(combineTiles(...tiles)),

  /** `from` and `to` are blocks, counted from the region's corner. */
  measure: async (content: RegionContent, from: Flat, to: Flat): Promise<Heights | undefined> => {
    const wants = (x: number, z: number): boolean =>
      x >= from.x >> 4 && x <= to.x >> 4 && z >= from.z >> 4 && z <= to.z >> 4;
    return (await surfaceOf(content, wants)).surface.heightsIn(from, to);
  },
};
export type MapJobs = typeof MAP_JOBS;
