import type { Box } from '@lodewright/minecraft';
import blockLoader from 'prismarine-block';
import type { Body } from '../body/body.ts';

export interface SeenBlocks {
  palette: { id: string; properties: Record<string, string> }[];
  /** Along x, then z, then y. 0 where the bot has no chunk, else 1 more than the place in `palette`. */
  cells: number[];
}

/** Null if the bot is in another dimension. */
export function readBlockStates(body: Body, dimension: string, { min, max }: Box): SeenBlocks | null {
  if (body.dimension !== dimension) return null;
  const Block = blockLoader(body.bot.registry);
  const seen: SeenBlocks = { palette: [], cells: [] };
  const numbers = new Map<number, number>();
  const numberOf = (state: number): number => {
    if (!numbers.has(state) && body.bot.registry.blocksByStateId[state]) {
      const block = Block.fromStateId(state, 0);
      const properties = Object.entries(block.getProperties()).map(([name, value]) => [name, String(value)] as const);
      numbers.set(
        state,
        seen.palette.push({ id: `minecraft:${block.name}`, properties: Object.fromEntries(properties) }),
      );
    }
    return numbers.get(state) ?? 0;
  };
  for (let y = min.y; y <= max.y; y++)
    for (let z = min.z; z <= max.z; z++)
      for (let x = min.x; x <= max.x; x++) {
        const column = body.terrain.column(x >> 4, z >> 4);
        const section = column?.sections[(y - column.minY) >> 4];
        seen.cells.push(column ? numberOf(section?.data.get(((y & 15) << 8) | ((z & 15) << 4) | (x & 15)) ?? 0) : 0);
      }
  return seen;
}
