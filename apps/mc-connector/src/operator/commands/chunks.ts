import type { Region } from '@lodewright/minecraft';

export interface Chunk {
  dimension: string;
  x: number;
  z: number;
}

export const keyOf = ({ dimension, x, z }: Chunk): string => `${dimension} ${x} ${z}`;

export function chunksOf(regions: Region[]): Chunk[] {
  const chunks = new Map<string, Chunk>();
  for (const { dimension, box } of regions)
    for (let z = box.min.z >> 4; z <= box.max.z >> 4; z++)
      for (let x = box.min.x >> 4; x <= box.max.x >> 4; x++)
        chunks.set(keyOf({ dimension, x, z }), { dimension, x, z });
  return [...chunks.values()];
}

/** Takes a rectangle of at most `most` out of `chunks`. `corners` are the arguments of `forceload`. */
export function takeRectangle(
  chunks: Map<string, Chunk>,
  most: number,
): { dimension: string; corners: string; taken: Chunk[] } | undefined {
  const [first] = chunks.values();
  if (!first) return undefined;
  const { dimension, x, z } = first;
  const rowAt = (row: number, width: number): Chunk[] =>
    Array.from({ length: width }, (_, column) => ({ dimension, x: x + column, z: z + row }));
  let [width, depth] = [1, 1];
  while (width < most && chunks.has(keyOf({ dimension, x: x + width, z }))) width++;
  while ((depth + 1) * width <= most && rowAt(depth, width).every((chunk) => chunks.has(keyOf(chunk)))) depth++;
  const taken = Array.from({ length: depth }, (_, row) => rowAt(row, width)).flat();
  for (const chunk of taken) chunks.delete(keyOf(chunk));
  return { dimension, corners: `${x * 16} ${z * 16} ${(x + width - 1) * 16} ${(z + depth - 1) * 16}`, taken };
}

/** Conditions that hold once the regions' chunks are loaded with their entities. */
export const loadedTests = (regions: Region[]): string[] =>
  chunksOf(regions).map(({ x, z }) => `if loaded ${x * 16} 0 ${z * 16}`);
