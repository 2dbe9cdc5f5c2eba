import { isAir } from '@lodewright/minecraft';
import { type SitePlan, unpackSite } from './site-plan.ts';

/** A slice of a site, from one coordinate to another along its longer side. */
export interface SitePart {
  axis: 'x' | 'z';
  from: number;
  to: number;
  /** How many of its blocks are not air. */
  blocks: number;
}

/** At most so many slices, with about as many blocks each. A slice cuts across both walls, so its roof has a hold. */
export function splitSite(plan: SitePlan, count: number): SitePart[] {
  const structure = unpackSite(plan);
  const axis = structure.size.x >= structure.size.z ? 'x' : 'z';
  const start = plan.box.min[axis];
  const isSolid = [false, ...structure.palette.map((state) => !isAir(state))];
  const rows = new Array<number>(structure.size[axis]).fill(0);
  structure.cells.forEach((cell, index) => {
    const row = structure.pointOf(index)[axis] - start;
    if (isSolid[cell]) rows[row] = (rows[row] ?? 0) + 1;
  });
  const parts: SitePart[] = [];
  let before = 0;
  rows.forEach((blocks, row) => {
    // A row goes to the slice that its middle block falls in.
    const due = Math.floor(((before + blocks / 2) * count) / Math.max(1, plan.blocks));
    const last = parts.at(-1);
    if (!last || (blocks > 0 && last.blocks > 0 && due >= parts.length && parts.length < count))
      parts.push({ axis, from: start + row, to: start + row, blocks });
    else Object.assign(last, { to: start + row, blocks: last.blocks + blocks });
    before += blocks;
  });
  return parts;
}
