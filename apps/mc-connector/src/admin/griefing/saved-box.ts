import { type BlockState, type Box, boxHolds, overlapOf, Structure, type Tag } from '@lodewright/minecraft';
import { positionOfData, type SavedChunk } from '@lodewright/world';

/** A box as some region files have it. */
export interface SavedBox {
  /** A cell is empty where its chunk was never saved. */
  blocks: Structure;
  /** By the cell's index. */
  blockEntities: Map<number, { data: Tag; dataVersion: number }>;
}

export async function readBox(
  box: Box,
  readChunk: (x: number, z: number) => Promise<SavedChunk | undefined>,
): Promise<SavedBox> {
  const saved: SavedBox = { blocks: new Structure(box), blockEntities: new Map() };
  const { blocks } = saved;
  for (let chunkZ = box.min.z >> 4; chunkZ <= box.max.z >> 4; chunkZ++)
    for (let chunkX = box.min.x >> 4; chunkX <= box.max.x >> 4; chunkX++) {
      const chunk = await readChunk(chunkX, chunkZ);
      const part = overlapOf(box, {
        min: { x: chunkX * 16, y: box.min.y, z: chunkZ * 16 },
        max: { x: chunkX * 16 + 15, y: box.max.y, z: chunkZ * 16 + 15 },
      });
      if (!chunk || !part) continue;
      const numbers = new Map<BlockState | undefined, number>();
      for (let y = part.min.y; y <= part.max.y; y++)
        for (let z = part.min.z; z <= part.max.z; z++)
          for (let x = part.min.x; x <= part.max.x; x++) {
            const state = chunk.blockAt({ x, y, z });
            if (state && !numbers.has(state)) numbers.set(state, blocks.numberOf(state));
            blocks.cells[blocks.indexOf({ x, y, z })] = numbers.get(state) ?? 0;
          }
      for (const data of chunk.blockEntities()) {
        const point = positionOfData(data);
        if (boxHolds(part, point))
          saved.blockEntities.set(blocks.indexOf(point), { data, dataVersion: chunk.dataVersion });
      }
    }
  return saved;
}

export const stateAt = ({ blocks }: SavedBox, index: number): BlockState | undefined =>
  blocks.palette[(blocks.cells[index] ?? 0) - 1];
