import { MAX_COLUMNS_LENGTH } from '@lodewright/contracts';
import { columnTop, type Look, lookOf } from '@lodewright/minecraft';
import { deflateSync } from 'node:zlib';
import type { LoadedTerrain } from '../terrain/loaded-terrain.ts';

const looks = new Map<string, Look>();

/** A chunk from above, as a survey's `columns`. Undefined for one that is too varied to send. */
export function packColumns(terrain: LoadedTerrain, chunkX: number, chunkZ: number): string | undefined {
  const chunk = terrain.column(chunkX, chunkZ);
  if (!chunk) return undefined;
  const highest = chunk.minY + chunk.sections.findLastIndex(({ solidBlockCount }) => solidBlockCount > 0) * 16 + 15;
  const columns = Array.from({ length: 256 }, (_, index) => {
    const nameAt = (y: number): string => terrain.cell(chunkX * 16 + (index & 15), y, chunkZ * 16 + (index >> 4)).name;
    const lookAt = (y: number): Look => {
      const name = nameAt(y);
      if (!looks.has(name)) looks.set(name, lookOf(name));
      return looks.get(name) ?? 'clear';
    };
    const top = columnTop(lookAt, highest, chunk.minY);
    return top ? [nameAt(top.y), top.y, top.depth] : null;
  });
  const packed = deflateSync(JSON.stringify(columns)).toString('base64');
  return packed.length <= MAX_COLUMNS_LENGTH ? packed : undefined;
}
