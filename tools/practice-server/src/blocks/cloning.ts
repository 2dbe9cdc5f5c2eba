import type { BlockTest } from '../arguments/blocks.ts';
import type { Compound } from '../nbt/tag.ts';
import { AIR } from '../world/chunk.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { beside, SIDES } from '../world/sides.ts';
import { changeBlock } from './block-updates.ts';
import { stateNamed, type Traits } from './traits.ts';

export interface Region {
  low: Position;
  high: Position;
}

export interface Cloning extends Region {
  from: Dimension;
  to: Dimension;
  offset: Position;
  test?: BlockTest;
  strict: boolean;
  move: boolean;
}

interface Copy {
  source: Position;
  at: Position;
  state: number;
  data?: Compound;
  /** Whether it, or a block beside the region, can notice the change. The rest skip the updates, which are slow. */
  reacts: boolean;
}

const isInert = ({ isAir, isCube, isLeaves, falls, fluid }: Traits): boolean =>
  isAir || (isCube && !isLeaves && !falls && !fluid);

/**
 * As in the game, the destination first turns to barriers, from the last block back. Then come full blocks, block
 * entities and the rest. Until 1.21.4, what stands beside the destination reacts to the barriers too.
 */
export function cloneBlocks(cloning: Cloning): number {
  const { from, to, low, high, offset, strict } = cloning;
  const { copies, inPlace } = readCopies(cloning);
  const barrier = stateNamed(from.game.version, 'barrier');
  const set = (dimension: Dimension, at: Position, reacts: boolean, state: number, data?: Compound): unknown =>
    reacts && !strict ? changeBlock(dimension, at, state, data) : dimension.setBlock(at, state, data);

  if (cloning.move) {
    for (const state of [barrier, AIR]) for (const { source } of copies.toReversed()) set(from, source, true, state);
  }
  const barriersAreFelt = !from.game.version.atLeast('1.21.5');
  for (const { at, reacts } of copies.toReversed()) if (reacts) set(to, at, barriersAreFelt, barrier);
  let count = inPlace;
  for (const { at, reacts, state, data } of copies) {
    set(to, at, reacts, state, data);
    if (state !== barrier && to.contains(at)) count++;
  }
  // Even with `strict`, sand that was about to fall does so in the copy too. The ticks of fluids are not copied.
  for (const { at, due } of from.schedule.within(low, high))
    if (!from.traits(at).fluid) to.schedule.add({ x: at.x + offset.x, y: at.y + offset.y, z: at.z + offset.z }, due);
  return count;
}

/** A plain block that is in place already is only counted. */
function readCopies({ from, to, low, high, offset, test, move }: Cloning): { copies: Copy[]; inPlace: number } {
  const [full, withData, others]: [Copy[], Copy[], Copy[]] = [[], [], []];
  let inPlace = 0;
  for (let z = low.z; z <= high.z; z++) {
    for (let y = low.y; y <= high.y; y++) {
      for (let x = low.x; x <= high.x; x++) {
        const source = { x, y, z };
        if (test && !test(from, source)) continue;
        const traits = from.traits(source);
        const data = traits.entityType ? structuredClone(from.blockEntity(source)) : undefined;
        const at = { x: x + offset.x, y: y + offset.y, z: z + offset.z };
        const isEdge =
          test ?? (x === low.x || x === high.x || y === low.y || y === high.y || z === low.z || z === high.z);
        const reacts = !isInert(traits) || !isInert(to.traits(at)) || (Boolean(isEdge) && hasLiveNeighbour(to, at));
        if (!reacts && !data && !move && to.state(at) === traits.state)
          inPlace += Number(traits.name !== 'barrier' && to.contains(at));
        else (data ? withData : traits.isCube ? full : others).push({ source, at, state: traits.state, data, reacts });
      }
    }
  }
  return { copies: full.concat(withData, others), inPlace };
}

function hasLiveNeighbour(dimension: Dimension, at: Position): boolean {
  return SIDES.some((side) => !isInert(dimension.traits(beside(at, side))));
}

export function regionBetween(a: Position, b: Position): Region & { volume: number } {
  const low = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), z: Math.min(a.z, b.z) };
  const high = { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), z: Math.max(a.z, b.z) };
  return { low, high, volume: (high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) };
}
