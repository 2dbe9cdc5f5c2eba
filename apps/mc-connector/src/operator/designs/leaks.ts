import { addPoints, holdsFluid, type Structure } from '@lodewright/minecraft';
import type { Losses } from '@lodewright/world';

const PLUG = { id: 'minecraft:glass', properties: {} };
/** Where a fluid can come from. */
const INLETS = [
  { x: 0, y: 1, z: 0 },
  { x: 1, y: 0, z: 0 },
  { x: -1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
  { x: 0, y: 0, z: -1 },
];

/** Puts glass where `fitted` lacks a block of `whole` that held back water or lava, which would wash the rest away. */
export function plugLeaks(whole: Structure, fitted: Structure, losses: Losses): void {
  if (!fitted.palette.some(holdsFluid)) return;
  whole.cells.forEach((cell, index) => {
    const missing = cell === 0 || fitted.cells[index] ? undefined : whole.palette[cell - 1];
    if (!missing) return;
    const at = whole.pointOf(index);
    if (!INLETS.flatMap((step) => fitted.at(addPoints(at, step)) ?? []).some(holdsFluid)) return;
    fitted.set(at, PLUG);
    losses.add({ id: missing.id, why: 'It held back water or lava, so glass stands in its place.', count: 1, at });
  });
}
