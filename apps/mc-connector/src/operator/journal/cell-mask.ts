import { type Box, boxHolds, type Point, sizeOf, type Structure } from '@lodewright/minecraft';
import { deflateSync, inflateSync } from 'node:zlib';

/** A record of the journal must fit in a message, and all are kept in memory. */
const MAX_PACKED_BYTES = 100_000;

/** Which cells of a box are a build's. */
export interface CellMask {
  box: Box;
  /** A bit for each cell, deflated, in base64. With none, all are. */
  bits?: string;
}

/** Undefined for one that is too intricate to keep. */
export function maskOf({ box, cells }: Structure): CellMask | undefined {
  if (!cells.includes(0)) return { box };
  const bits = Buffer.alloc(Math.ceil(cells.length / 8));
  for (let index = 0; index < cells.length; index++)
    if (cells[index]) bits[index >> 3] = (bits[index >> 3] ?? 0) | (1 << (index & 7));
  const packed = deflateSync(bits);
  return packed.length > MAX_PACKED_BYTES ? undefined : { box, bits: packed.toString('base64') };
}

export function testOfMask({ box, bits }: CellMask): (point: Point) => boolean {
  const [size, plain] = [sizeOf(box), bits === undefined ? undefined : inflateSync(Buffer.from(bits, 'base64'))];
  return (point) => {
    const index = ((point.y - box.min.y) * size.z + point.z - box.min.z) * size.x + point.x - box.min.x;
    return boxHolds(box, point) && (!plain || ((plain[index >> 3] ?? 0) & (1 << (index & 7))) !== 0);
  };
}
