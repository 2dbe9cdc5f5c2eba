import {
  type Box,
  boxHolds,
  isSignOfPeople,
  type Point,
  SETTLED_RADIUS,
  sizeOf,
  type Structure,
} from '@lodewright/minecraft';
import { type Column, columnsOf } from './ground.ts';

/** A grid of this side has no room for more letters than an account's name. */
const GRID_SIDE = 16;
/** A tree in the way counts as this many blocks to move, for each column under it. */
const TREE_COST = 0.25;

interface Plot extends Column {
  isSettled: boolean;
}

export interface LevelSpot {
  /** At the height that takes the least digging and filling. */
  from: Point;
  to: Point;
  lowest: number;
  highest: number;
  earthworks: number;
  underTrees: number;
}

export interface Survey {
  ground: { lowest: number; highest: number } | null;
  /** Blocks to a cell of the two grids. */
  step: number;
  heights: (number | null)[][];
  cover: string[];
  columns: Record<'water' | 'lava' | 'underTrees' | 'settled' | 'unknown', number>;
  best: LevelSpot | null;
}

const middleOf = (values: number[]): number | undefined => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Whether each column of `seen` is near a block that people make. */
function settledColumns({ cells, palette, size }: Structure): Uint8Array {
  const isSign = [false, ...palette.map(({ id, properties }) => isSignOfPeople(id, properties))];
  const signs = new Set<number>();
  cells.forEach((cell, index) => isSign[cell] && signs.add(index % (size.x * size.z)));
  const settled = new Uint8Array(size.x * size.z);
  for (const column of signs) {
    const [x, z] = [column % size.x, Math.floor(column / size.x)];
    const [west, east] = [Math.max(0, x - SETTLED_RADIUS), Math.min(size.x, x + SETTLED_RADIUS + 1)];
    for (let row = Math.max(0, z - SETTLED_RADIUS); row <= z + SETTLED_RADIUS; row++)
      settled.fill(1, row * size.x + west, row * size.x + east);
  }
  return settled;
}

function spotOn(plots: (Plot | undefined)[]): LevelSpot | undefined {
  const free = plots.filter((plot): plot is Plot => !!plot && !plot.fluid && !plot.isSettled);
  const [first, last] = [free[0], free.at(-1)];
  if (!first || !last || free.length < plots.length) return undefined;
  const heights = Int32Array.from(free, ({ ground }) => ground).sort();
  const y = heights[heights.length >> 1] ?? 0;
  return {
    from: { x: first.x, y, z: first.z },
    to: { x: last.x, y, z: last.z },
    lowest: heights[0] ?? y,
    highest: heights.at(-1) ?? y,
    earthworks: heights.reduce((sum, height) => sum + Math.abs(height - y), 0),
    underTrees: free.filter(({ hasTree }) => hasTree).length,
  };
}

function coverOf(plots: (Plot | undefined)[]): string {
  const isMostly = (test: (plot: Plot | undefined) => unknown): boolean => 2 * plots.filter(test).length > plots.length;
  if (plots.some((plot) => plot?.isSettled)) return '#';
  if (plots.some((plot) => plot?.fluid?.name === 'lava')) return '!';
  if (isMostly((plot) => !plot)) return '?';
  return isMostly((plot) => plot?.fluid) ? '~' : isMostly((plot) => plot?.hasTree) ? 'T' : '.';
}

/** `seen` reaches past `site`, to show the ground and who lives next door. `claimed` counts as settled. */
export function surveySite(seen: Structure, site: Box, footprint: { x: number; z: number }, claimed: Box[]): Survey {
  const settled = settledColumns(seen);
  const isClaimed = ({ x, z }: Column): boolean => claimed.some((box) => boxHolds(box, { x, y: box.min.y, z }));
  const plots = columnsOf(seen).map(
    (column, index) => column && { ...column, isSettled: settled[index] === 1 || isClaimed(column) },
  );
  const size = sizeOf(site);
  const within = (west: number, north: number, width: number, depth: number): (Plot | undefined)[] =>
    Array.from({ length: Math.min(depth, size.z - north) }, (_, row) => {
      const start = seen.indexOf({ x: site.min.x + west, y: seen.box.min.y, z: site.min.z + north + row });
      return plots.slice(start, start + Math.min(width, size.x - west));
    }).flat();

  let best: LevelSpot | null = null;
  // Of equal spots, that nearest to the middle.
  const costOf = ({ earthworks, underTrees, from, to }: LevelSpot): number =>
    earthworks +
    TREE_COST * underTrees +
    Math.hypot(from.x + to.x - site.min.x - site.max.x, from.z + to.z - site.min.z - site.max.z) / 10_000;
  const stride = Math.ceil(Math.max(footprint.x, footprint.z) / 16);
  for (let north = 0; north + footprint.z <= size.z; north += stride)
    for (let west = 0; west + footprint.x <= size.x; west += stride) {
      const spot = spotOn(within(west, north, footprint.x, footprint.z));
      if (spot && (!best || costOf(spot) < costOf(best))) best = spot;
    }

  const step = Math.ceil(Math.max(size.x, size.z) / GRID_SIDE);
  const starts = (side: number): number[] => Array.from({ length: Math.ceil(side / step) }, (_, cell) => cell * step);
  const grid = starts(size.z).map((north) => starts(size.x).map((west) => within(west, north, step, step)));
  const all = within(0, 0, size.x, size.z);
  const count = (test: (plot: Plot | undefined) => unknown): number => all.filter(test).length;
  const groundsOf = (some: (Plot | undefined)[]): number[] => some.flatMap((plot) => plot?.ground ?? []);
  const grounds = groundsOf(all);
  return {
    ground: grounds.length > 0 ? { lowest: Math.min(...grounds), highest: Math.max(...grounds) } : null,
    step,
    heights: grid.map((row) => row.map((cell) => middleOf(groundsOf(cell)) ?? null)),
    cover: grid.map((row) => row.map(coverOf).join('')),
    columns: {
      water: count((plot) => plot?.fluid?.name === 'water'),
      lava: count((plot) => plot?.fluid?.name === 'lava'),
      underTrees: count((plot) => plot?.hasTree),
      settled: count((plot) => plot?.isSettled),
      unknown: count((plot) => !plot),
    },
    best,
  };
}
