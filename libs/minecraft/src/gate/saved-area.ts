import type { Box, Point } from '../blocks/box.ts';
import type { Refusal } from './refusal.ts';

/** Beyond what a player who stands there keeps loaded, and what an explosion reaches. */
const CLEARANCE = 600;
/** A search for entities takes longer the wider it is. */
const MAX_SEARCHED_OFFSETS = 1_000;
const NUMBER = /([~^]?)(-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/gi;

export const SAVED_AREA: Refusal = {
  rule: 'reserved',
  reason: 'It could reach the area where Lodewright keeps its copies for undo. Choose a place farther from there.',
};

export function isNearArea({ min, max }: Box, area: Box, within = CLEARANCE): boolean {
  return (['x', 'z'] as const).every(
    (axis) => max[axis] >= area.min[axis] - within && min[axis] <= area.max[axis] + within,
  );
}

function numbersIn(command: string): { numbers: number[]; offsets: number } {
  const numbers = [0];
  let offsets = 0;
  for (const [, mark, digits] of command.replace(/(?<=\d)_+(?=\d)/g, '').matchAll(NUMBER)) {
    if (mark) offsets += Math.abs(Number(digits));
    else numbers.push(Number(digits));
  }
  return { numbers, offsets };
}

/** Finds an entity from whose place a command's offsets could lead near the area. Undefined if they are too long. */
export function selectorNearArea(command: string, { min, max }: Box): string | undefined {
  const { offsets } = numbersIn(command);
  if (offsets > MAX_SEARCHED_OFFSETS) return undefined;
  const reach = Math.ceil(offsets) + CLEARANCE;
  const [dx, dz] = [max.x - min.x + 2 * reach, max.z - min.z + 2 * reach];
  return `@e[x=${min.x - reach},y=-4096,z=${min.z - reach},dx=${dx},dy=8192,dz=${dz},limit=1]`;
}

/**
 * Whether a command could name a place near the area, in any dimension. It needs no grammar: any number may be an x
 * or a z, and all relative offsets may add up. `positions` are where it runs, as far as that is known.
 */
export function mayReachArea(command: string, positions: Point[], area: Box): boolean {
  const { numbers, offsets } = numbersIn(command);
  // `execute in` scales a position between the Nether and the rest.
  const scales = /\bin /.test(command) && /[~^]/.test(command) ? [1, 8, 1 / 8] : [1];
  return (['x', 'z'] as const).every((axis) =>
    [...numbers, ...positions.map((position) => position[axis])].some((value) =>
      scales.some((scale) => {
        const reach = offsets * Math.max(1, scale) + CLEARANCE;
        return value * scale >= area.min[axis] - reach && value * scale <= area.max[axis] + reach;
      }),
    ),
  );
}
