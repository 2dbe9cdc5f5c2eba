import { type Box, sizeOf } from './box.ts';
import type { Structure } from './structure.ts';

const MAX_BOXES = 64;
/** A footprint of no more columns is not worth cutting up, and nor is one that is this full. */
const SMALL_FOOTPRINT = 1_024;
const FULL_ENOUGH = 1 / 4;

interface Column {
  x: number;
  z: number;
  low: number;
  high: number;
}

function boundsOf(columns: Column[]): Box {
  const [min, max] = [
    { x: Infinity, y: Infinity, z: Infinity },
    { x: -Infinity, y: -Infinity, z: -Infinity },
  ];
  for (const { x, z, low, high } of columns) {
    [min.x, min.y, min.z] = [Math.min(min.x, x), Math.min(min.y, low), Math.min(min.z, z)];
    [max.x, max.y, max.z] = [Math.max(max.x, x), Math.max(max.y, high), Math.max(max.z, z)];
  }
  return { min, max };
}

/** A few boxes that hold every cell which a structure sets, and little else. They do not overlap. */
export function touchedBoxes({ cells, size, box: { min } }: Structure): Box[] {
  const layer = size.x * size.z;
  const all = new Map<number, Column>();
  cells.forEach((cell, index) => {
    if (cell === 0) return;
    const [place, y] = [index % layer, min.y + Math.floor(index / layer)];
    const column = all.get(place);
    if (column) column.high = y;
    else all.set(place, { x: min.x + (place % size.x), z: min.z + Math.floor(place / size.x), low: y, high: y });
  });
  const groupOf = (columns: Column[]): { columns: Column[]; box: Box; waste: number } => {
    const box = boundsOf(columns);
    const footprint = sizeOf(box).x * sizeOf(box).z;
    const isFine = footprint <= SMALL_FOOTPRINT || columns.length >= footprint * FULL_ENOUGH;
    return { columns, box, waste: isFine ? 0 : footprint - columns.length };
  };
  const groups = all.size > 0 ? [groupOf([...all.values()])] : [];
  while (groups.length < MAX_BOXES) {
    const [worst] = groups.sort((a, b) => b.waste - a.waste);
    if (!worst?.waste) break;
    const { x, z } = sizeOf(worst.box);
    const axis = x >= z ? 'x' : 'z';
    const middle = (worst.box.min[axis] + worst.box.max[axis]) / 2;
    const side = (isLow: boolean): Column[] => worst.columns.filter((column) => column[axis] <= middle === isLow);
    groups.splice(0, 1, groupOf(side(true)), groupOf(side(false)));
  }
  return groups.map(({ box }) => box);
}
