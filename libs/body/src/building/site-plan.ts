import { Failure } from '@lodewright/contracts';
import {
  type Blueprint,
  BlueprintError,
  type Box,
  drawBlueprint,
  expandBlueprint,
  isAir,
  type PlacedBlock,
  sizeOf,
  volumeOf,
} from '@lodewright/minecraft';

const MAX_BLOCKS = 4_096;
const MAX_SIDE = 48;
const MAX_VOLUME = 16_384;

/** A blueprint's blocks, if they are few enough for the bot to place by hand. */
export function planSite(blueprint: Blueprint): { blocks: PlacedBlock[]; site: Box } {
  try {
    const site = drawBlueprint(blueprint).box;
    const { x, y, z } = sizeOf(site);
    if (Math.max(x, y, z) > MAX_SIDE || volumeOf(site) > MAX_VOLUME) {
      throw new BlueprintError(
        `it spans ${x} by ${y} by ${z} blocks, and the most is ${MAX_SIDE} a side and ${MAX_VOLUME} in all: build it in parts`,
      );
    }
    const blocks = expandBlueprint(blueprint);
    const solid = blocks.filter(({ block }) => !isAir(block)).length;
    if (solid <= MAX_BLOCKS) return { blocks, site };
    throw new BlueprintError(`it has ${solid} blocks, and the most is ${MAX_BLOCKS}: build it in parts`);
  } catch (error) {
    if (!(error instanceof BlueprintError)) throw error;
    throw new Failure('invalid_input', `The bot cannot build this blueprint: ${error.message}.`);
  }
}
