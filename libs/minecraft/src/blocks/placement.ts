import { type BlockState, isAir } from './block-state.ts';
import { type Box, boxAround, boxBetween } from './box.ts';
import type { Structure } from './structure.ts';
import { fallsFreely, holdsFluid, isSecondHalf, secondHalfOf, supportOf } from './supports.ts';

const MAX_IDS = 1_024;

/** What an edit puts into the world, as far as its undo must know. It is stored as JSON. */
export interface Placement {
  /** The first 1,024. */
  ids: string[];
  /** Water or lava may run out of it. */
  leaks: boolean;
  /** Sand or the like may fall out of it. */
  falls: boolean;
  /** It sets every cell of its box, so nothing that stood there is left. */
  isWhole: boolean;
  /** Around its doors, beds and tall plants. */
  pairs?: Box;
  /** Around what rests or hangs on another block. */
  attached?: Box;
}

/** Leaves that a player places last. Those of a command decay, unless they are told not to or a log is near. */
export function withLastingLeaves(state: BlockState): BlockState {
  const { persistent, distance } = state.properties;
  // A tree that was copied with its logs is left a living tree.
  const isDecided = persistent === 'true' || (persistent === 'false' && distance !== '7');
  return /^minecraft:\w+_leaves$/.test(state.id) && !isDecided
    ? { ...state, properties: { ...state.properties, persistent: 'true' } }
    : state;
}

export const hasTwoHalves = (state: BlockState): boolean => isSecondHalf(state) || secondHalfOf(state) !== undefined;

export const isAttached = (state: BlockState): boolean => !fallsFreely(state) && supportOf(state) !== undefined;

/** Of one block, in some cells of a box. */
export function placementOfBlock(state: BlockState, box: Box): Placement {
  const pairs = hasTwoHalves(state) ? box : undefined;
  const attached = isAttached(state) ? box : undefined;
  return { ids: [state.id], leaks: holdsFluid(state), falls: fallsFreely(state), isWhole: false, pairs, attached };
}

/** With `isFiltered`, a cell is set only where the world has a certain block. */
export function placementOf(structure: Structure, isFiltered: boolean): Placement {
  const { cells, palette, size } = structure;
  const byCell = (test: (state: BlockState) => boolean): boolean[] => [false, ...palette.map(test)];
  const [isLoose, isPair, isHeld] = [byCell(fallsFreely), byCell(hasTwoHalves), byCell(isAttached)];
  const bears = byCell((state) => !isAir(state) && !holdsFluid(state) && !isAttached(state));
  const used = new Uint8Array(palette.length + 1);
  let falls = false;
  let pairs: Box | undefined;
  let attached: Box | undefined;
  cells.forEach((cell, index) => {
    used[cell] = 1;
    falls ||= isLoose[cell] === true && (isFiltered || !bears[cells[index - size.x * size.z] ?? 0]);
    if (!isPair[cell] && !isHeld[cell]) return;
    const spot = boxBetween(structure.pointOf(index), structure.pointOf(index));
    if (isPair[cell]) pairs = boxAround(pairs ?? spot, spot);
    else attached = boxAround(attached ?? spot, spot);
  });
  const states = palette.filter((_, index) => used[index + 1]);
  const ids = [...new Set(states.map(({ id }) => id))].slice(0, MAX_IDS);
  return { ids, leaks: states.some(holdsFluid), falls, isWhole: !isFiltered && !used[0], pairs, attached };
}
