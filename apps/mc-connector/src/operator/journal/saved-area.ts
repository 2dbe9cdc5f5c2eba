import type { Settings } from '@lodewright/config';
import { type Box, overlapOf, type Point, sizeOf, subtractPoints } from '@lodewright/minecraft';

/** The area's first rows are kept for work that leaves no copy, such as counting blocks. */
const SCRATCH_ROWS = 48;

/** A place in the area for two copies, side by side, each in a shell. Copies keep their height. */
export interface Slot {
  x: number;
  z: number;
  width: number;
  depth: number;
  /** The z at which the next row of slots begins. */
  rowEnd: number;
}

export type Lane = 'before' | 'after';

/** The same in every dimension, since the game compares blocks only within one. */
export function savedAreaOf({ x, z, 'side-chunks': chunks }: Settings['undo']): Box {
  return { min: { x, y: 0, z }, max: { x: x + chunks * 16 - 1, y: 0, z: z + chunks * 16 - 1 } };
}

export function footprintOf({ x, z, width, depth }: Slot): Box {
  return { min: { x, y: 0, z }, max: { x: x + width - 1, y: 0, z: z + depth - 1 } };
}

export const slotsOverlap = (a: Slot, b: Slot): boolean => overlapOf(footprintOf(a), footprintOf(b)) !== undefined;

export function isInside(slot: Slot, { min, max }: Box): boolean {
  return (
    slot.x >= min.x &&
    slot.x + slot.width - 1 <= max.x &&
    slot.z >= min.z + SCRATCH_ROWS &&
    slot.z + slot.depth - 1 <= max.z
  );
}

/** From a position in the world to the same block of a copy. */
export function offsetTo(lane: Lane, { slot, saved }: { slot: Slot; saved: Box }): Point {
  const x = slot.x + 1 + (lane === 'after' ? slot.width / 2 : 0);
  return subtractPoints({ x, y: saved.min.y, z: slot.z + 1 }, saved.min);
}

/** Slots fill the area row by row, and then from the start again. Undefined if `kept` leaves no room. */
export function nextSlot(area: Box, last: Slot | undefined, saved: Box, kept: readonly Slot[]): Slot | undefined {
  const size = sizeOf(saved);
  const [width, depth] = [2 * (size.x + 2), size.z + 2];
  const start = { x: area.min.x, z: area.min.z + SCRATCH_ROWS, rowDepth: 0 };
  let cursor =
    last && isInside(last, area) ? { x: last.x + last.width, z: last.z, rowDepth: last.rowEnd - last.z } : start;
  let inRow: { z: number; slots: Slot[] } | undefined;
  for (let laps = 0; laps < 2 && width <= sizeOf(area).x;) {
    const slot = { x: cursor.x, z: cursor.z, width, depth, rowEnd: cursor.z + Math.max(cursor.rowDepth, depth) };
    if (inRow?.z !== slot.z)
      inRow = { z: slot.z, slots: kept.filter(({ z, depth: deep }) => z < slot.z + depth && z + deep > slot.z) };
    const blocker = inRow.slots.find((other) => slotsOverlap(other, slot));
    if (slot.z + depth - 1 > area.max.z) [cursor, laps] = [start, laps + 1];
    else if (slot.x + width - 1 > area.max.x) cursor = { ...start, z: cursor.z + Math.max(cursor.rowDepth, 1) };
    else if (blocker) cursor = { ...cursor, x: blocker.x + blocker.width };
    else return slot;
  }
  return undefined;
}
