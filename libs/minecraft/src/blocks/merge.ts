import { type BlockState, BlueprintError, isAir } from './block-state.ts';
import { addPoints, type Box, splitBox } from './box.ts';
import type { Structure } from './structure.ts';
import { stagesOf } from './supports.ts';

export interface Fill {
  box: Box;
  block: BlockState;
}

type Triple = [number, number, number];

const MAX_FILLS = 250_000;
/** A box grows past this many slices that add nothing, which takes a wall across a doorway or a window. */
const MAX_IDLE_SLICES = 6;
/** For each block that a fill places, how much air it may cover for a moment: doorways, but never rooms. */
const MAX_AIR_COVERED = 1 / 3;
/** The orders in which a box may grow along x, y and z. */
const GROWTHS = [
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
] as const;

const CONNECTS = /_pane$|_bars$|_fence$|_wall$|_stairs$|:redstone_wire$|:tripwire$/;

/**
 * Few fills of at most `limit` blocks which, run in order, leave exactly the structure. Common full blocks come first,
 * and may cover cells that a later fill overwrites: a wall is one fill, and each window one more.
 */
export function mergeFills(structure: Structure, limit: number): Fill[] {
  const { cells, palette, size, box } = structure;
  const stages = stagesOf(structure);
  const turns = turnsOf(structure);
  const isSolid = [false, ...palette.map((state) => !isAir(state))];
  const covers = [false, ...palette.map((state) => !isAir(state) && !state.data && !CONNECTS.test(state.id))];
  const sizes: Triple = [size.x, size.y, size.z];
  const done = new Uint8Array(cells.length);
  const found: (Fill & { stage: number; turn: number })[] = [];

  for (let start = 0; start < cells.length; start++) {
    const cell = cells[start] ?? 0;
    const block = cell === 0 || done[start] ? undefined : palette[cell - 1];
    if (!block) continue;
    const [stage, turn] = [stages[start] ?? 0, turns[cell] ?? 0];
    const mayCover = stage === 0 && covers[cell];
    // A room is cleared in one go, and its torches and doors come later.
    const mayClear = isAir(block);

    /** A box's cells that this block is still due in, and its air. Undefined if it holds one that must be left alone. */
    const survey = (low: Triple, high: Triple, mark = false): { gain: number; air: number } | undefined => {
      let gain = 0;
      let air = 0;
      for (let y = low[1]; y <= high[1]; y++)
        for (let z = low[2]; z <= high[2]; z++)
          for (let row = (y * size.z + z) * size.x, index = row + low[0]; index <= row + high[0]; index++) {
            const other = cells[index] ?? 0;
            if (other === cell && stages[index] === stage) {
              if (!done[index]) gain++;
              else if (stage > 0) return undefined;
              if (mark) done[index] = 1;
            } else if (mayClear && (stages[index] ?? 0) > 0) continue;
            else if (!mayCover || other === 0 || (stages[index] === 0 && (turns[other] ?? 0) < turn)) return undefined;
            else if (!isSolid[other]) air++;
          }
      return { gain, air };
    };

    const low: Triple = [start % size.x, Math.floor(start / size.x / size.z), Math.floor(start / size.x) % size.z];
    let best = { high: low, gain: 0 };
    for (const axes of GROWTHS) {
      const grown = { high: [...low] as Triple, gain: 1, air: 0 };
      for (const axis of axes) {
        const [from, to]: [Triple, Triple] = [[...low], [...grown.high]];
        let air = 0;
        for (let at = low[axis] + 1; at < sizes[axis] && at - grown.high[axis] <= MAX_IDLE_SLICES + 1; at++) {
          from[axis] = to[axis] = at;
          const slice = survey(from, to);
          if (!slice || grown.air + air + slice.air > (grown.gain + slice.gain) * MAX_AIR_COVERED) break;
          air += slice.air;
          if (slice.gain === 0) continue;
          grown.high[axis] = at;
          grown.gain += slice.gain;
          [grown.air, air] = [grown.air + air, 0];
        }
      }
      if (grown.gain > best.gain) best = grown;
      // The order matters for walls and floors, and hardly for what is thick every way.
      if (best.high.every((end, axis) => end > (low[axis] ?? 0))) break;
    }
    survey(low, best.high, true);
    const [min, max] = [low, best.high].map(([x, y, z]) => addPoints(box.min, { x, y, z }));
    for (const piece of min && max ? splitBox({ min, max }, limit) : []) found.push({ box: piece, block, stage, turn });
    if (found.length > MAX_FILLS) throw new BlueprintError('it needs over 250,000 commands: build it in parts');
  }
  return found
    .sort((a, b) => a.stage - b.stage || (a.stage === 0 ? a.turn - b.turn : 0) || a.box.min.y - b.box.min.y)
    .map(({ box, block }) => ({ box, block }));
}

/** How many cells hold each block of the palette. */
export function countBlocks({ cells, palette }: Structure): number[] {
  const counts = new Uint32Array(palette.length + 1);
  cells.forEach((cell) => (counts[cell] = (counts[cell] ?? 0) + 1));
  return [...counts.subarray(1)];
}

/** By cell value. Walls come before air, so that water stays out, and what joins up with its neighbours comes last. */
function turnsOf(structure: Structure): number[] {
  const counts = countBlocks(structure);
  const order = structure.palette
    .map((state, index) => ({
      index,
      group: CONNECTS.test(state.id) ? 2 : Number(isAir(state)),
      count: counts[index] ?? 0,
    }))
    .sort((a, b) => a.group - b.group || b.count - a.count);
  const turns = [0];
  order.forEach(({ index }, turn) => (turns[index + 1] = turn));
  return turns;
}
