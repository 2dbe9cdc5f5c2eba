import { Failure } from '@lodewright/contracts';
import { type BlockState, type Box, isAir, Structure } from '@lodewright/minecraft';
import { deflateSync, inflateSync } from 'node:zlib';

const MAX_BLOCKS = 100_000;
/** From its middle, the bot must see all of it. */
const MAX_SIDE = 128;
const MAX_VOLUME = 1_000_000;
/** It is stored in one message. */
const MAX_PACKED_BYTES = 600_000;

/** What the bot is to build, as JSON for its process and for the connector's bucket. */
export interface SitePlan {
  box: Box;
  palette: BlockState[];
  /** Those of a `Structure`, deflated, in base64. */
  cells: string;
  /** How many are not air. */
  blocks: number;
  /** What cannot be placed by hand is then left out, and is no mistake of the caller's. */
  isFromFile: boolean;
  notes: string[];
}

/** Throws unless it is small enough to build by hand. Hands place no block data, so that is left behind. */
export function packSite(given: Structure, more: Pick<SitePlan, 'isFromFile' | 'notes'>): SitePlan {
  const structure = given.map(({ state: { id, properties } }) => ({ id, properties }));
  const { box, palette, size, cells } = structure;
  const refuse = (why: string): Failure =>
    new Failure('invalid_input', `The bot cannot build this: ${why}. Build it in parts.`);
  if (Math.max(size.x, size.z) > MAX_SIDE || cells.length > MAX_VOLUME)
    throw refuse(
      `it spans ${size.x} by ${size.y} by ${size.z} blocks, and the most is ${MAX_SIDE} across and 1,000,000 in all`,
    );
  const blocks = structure.uses().reduce((sum, { state, count }) => sum + (isAir(state) ? 0 : count), 0);
  if (blocks > MAX_BLOCKS) throw refuse(`it has ${blocks} blocks, and the most is 100,000`);
  const plan = { box, palette, cells: deflateSync(cells).toString('base64'), blocks, ...more };
  if (JSON.stringify(plan).length > MAX_PACKED_BYTES) throw refuse('it has too many different blocks');
  return plan;
}

export function unpackSite({ box, palette, cells }: SitePlan): Structure {
  const structure = new Structure(box);
  for (const state of palette) structure.numberOf(state);
  inflateSync(Buffer.from(cells, 'base64')).copy(new Uint8Array(structure.cells.buffer));
  return structure;
}
