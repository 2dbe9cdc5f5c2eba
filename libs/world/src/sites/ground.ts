import { type BlockState, isAir, isMade, type Structure } from '@lodewright/minecraft';
import { nameOf } from '../shapes/parts.ts';
import { isFluid, isPassable } from '../shapes/traits.ts';

export interface Column {
  x: number;
  z: number;
  /** Of the top block of the land itself. Under water, that is the bed. */
  ground: number;
  /** `water` or `lava`, and the height of its surface. */
  fluid?: { name: string; y: number };
  hasTree: boolean;
}

const TREE = /_(log|leaves|mushroom_block|wart_block)$|^(\w+_stem|shroomlight|bee_nest|mangrove_roots|bamboo|cactus)$/;
const WATER = /^(water|bubble_column|ice|kelp\w*|\w*seagrass)$/;

type Kind = 'open' | 'tree' | 'water' | 'lava' | 'ground';

function kindOf(state: BlockState): Kind {
  const name = nameOf(state);
  if (WATER.test(name)) return 'water';
  if (isFluid(state)) return 'lava';
  if (isAir(state) || isPassable(state) || isMade(state.id, state.properties)) return 'open';
  return TREE.test(name) ? 'tree' : /^(pumpkin|melon|cobweb)$/.test(name) ? 'open' : 'ground';
}

/** Along x, then z. Undefined where no ground with room above it was seen. */
export function columnsOf({ cells, palette, size, box }: Structure): (Column | undefined)[] {
  const kinds = [undefined, ...palette.map(kindOf)];
  const layer = size.x * size.z;
  return Array.from({ length: layer }, (_, index) => {
    const [x, z] = [box.min.x + (index % size.x), box.min.z + Math.floor(index / size.x)];
    let [hasRoom, hasTree] = [false, false];
    let fluid: Column['fluid'];
    for (let y = box.max.y; y >= box.min.y; y--) {
      const kind = kinds[cells[(y - box.min.y) * layer + index] ?? 0];
      if (kind === 'ground' && hasRoom) return { x, z, ground: y, fluid, hasTree };
      if (kind === 'water' || kind === 'lava') fluid ??= { name: kind, y };
      hasTree ||= kind === 'tree';
      hasRoom ||= kind !== undefined && kind !== 'ground';
    }
    return fluid && { x, z, ground: box.min.y - 1, fluid, hasTree };
  });
}
