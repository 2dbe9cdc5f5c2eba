import { isDeepStrictEqual } from 'node:util';
import { regionBetween } from '../blocks/cloning.ts';
import type { Compound } from '../nbt/tag.ts';
import { fail } from '../syntax/command-error.ts';
import { AIR } from '../world/chunk.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';

/** No game rule changes it. */
const MAX_COMPARED = 32_768;

const contentOf = (data: Compound | undefined): unknown =>
  new Map([...(data?.value ?? [])].filter(([key]) => !['x', 'y', 'z'].includes(key)));

/** `execute if blocks`: how many blocks were compared, or undefined if two differ. */
export function compareBlocks(
  dimension: Dimension,
  [start, end, corner]: [Position, Position, Position],
  skipsAir: boolean,
): number | undefined {
  const { low, high, volume } = regionBetween(start, end);
  if (volume > MAX_COMPARED) fail('commands.execute.blocks.toobig', MAX_COMPARED, volume);
  let count = 0;
  for (let z = low.z; z <= high.z; z++) {
    for (let y = low.y; y <= high.y; y++) {
      for (let x = low.x; x <= high.x; x++) {
        const at = { x, y, z };
        const { state, entityType } = dimension.traits(at);
        if (skipsAir && state === AIR) continue;
        const other = { x: corner.x + x - low.x, y: corner.y + y - low.y, z: corner.z + z - low.z };
        if (dimension.state(other) !== state) return undefined;
        if (
          entityType &&
          !isDeepStrictEqual(contentOf(dimension.blockEntity(at)), contentOf(dimension.blockEntity(other)))
        )
          return undefined;
        count++;
      }
    }
  }
  return count;
}
