import {
  type Box,
  boxAround,
  boxHolds,
  type Fill,
  isAir,
  sizeOf,
  splitBox,
  type Structure,
  volumeOf,
} from '@lodewright/minecraft';
import type { BlockCommands } from '../commands/block-commands.ts';
import type { Change } from '../hazards/change.ts';

/** Of a smaller edit, the question costs more than its answer saves. */
const FEW_BLOCKS = 64;

/** The upper part of a change's box that holds only air. Most of a building goes up there, where nothing needs looking for or clearing. */
export async function openAirOf({ dimension, box }: Change, commands: BlockCommands): Promise<Box | undefined> {
  if (volumeOf(box) <= FEW_BLOCKS) return undefined;
  const { x, z } = sizeOf(box);
  const step = Math.max(1, Math.floor(commands.limit / (x * z)));
  let y = box.max.y + 1;
  while (y > box.min.y) {
    const band = { min: { ...box.min, y: Math.max(box.min.y, y - step) }, max: { ...box.max, y: y - 1 } };
    let isEmpty = true;
    for (const piece of splitBox(band, commands.limit)) isEmpty &&= (await commands.countSolid(dimension, piece)) === 0;
    if (!isEmpty) break;
    y = band.min.y;
  }
  return y > box.max.y ? undefined : { min: { ...box.min, y }, max: box.max };
}

/** In the open air, only what an earlier fill has covered needs clearing. */
export function withoutIdleAir(structure: Structure, fills: Fill[], open: Box[]): Fill[] {
  if (open.length === 0) return fills;
  const covered = new Uint8Array(structure.cells.length);
  const eachRow = ({ min, max }: Box, visit: (start: number, y: number, z: number) => void): void => {
    for (let y = min.y; y <= max.y; y++)
      for (let z = min.z; z <= max.z; z++) visit(structure.indexOf({ x: min.x, y, z }), y, z);
  };
  return fills.flatMap((fill) => {
    const { box, block } = fill;
    const width = box.max.x - box.min.x + 1;
    if (!isAir(block)) eachRow(box, (start) => covered.fill(1, start, start + width));
    if (block.id !== 'minecraft:air' || !open.some((each) => boxHolds(each, box.min) && boxHolds(each, box.max)))
      return [fill];
    let needed: Box | undefined;
    eachRow(box, (start, y, z) => {
      const row = covered.subarray(start, start + width);
      const first = row.indexOf(1);
      if (first < 0) return;
      const span = { min: { x: box.min.x + first, y, z }, max: { x: box.min.x + row.lastIndexOf(1), y, z } };
      needed = boxAround(needed ?? span, span);
    });
    return needed ? [{ box: needed, block }] : [];
  });
}
