import {
  AIR,
  type BlockEdit,
  type BlockState,
  type Box,
  boxHolds,
  holdsFluid,
  isAir,
  isAttached,
  type Point,
  type Region,
  type Structure,
  touchedBoxes,
} from '@lodewright/minecraft';
import { grow } from '../commands/pieces.ts';

/** What an edit would do to one of its regions. */
export interface Change extends Region {
  /** Undefined where the world's block stays. */
  blockAt(point: Point): BlockState | undefined;
  /** It sets a block only where this matches. */
  filter?: string;
  /** What stands there is taken elsewhere, and not destroyed. */
  isMoved?: boolean;
  /** Whether the items of the container or item frame there go along with it. */
  keeps?: (point: Point) => boolean;
  /** It puts back what stood there, so it fills no room, and harms only what was added since. */
  isRestored?: boolean;
  /** An upper part of its box that has been found to hold only air. */
  openAir?: Box;
  /** Whether it sets water or lava. */
  leaks: boolean;
}

/** Something that an edit would destroy. */
export interface Hazard {
  /** As the end of "It would ...". */
  what: string;
  /** It is the caller, or their own pet. */
  isOwn?: boolean;
  /** Of a container with items in it. */
  container?: Point & { dimension: string };
}

/** What a `clone` brings is not known, and is taken to be solid. */
const UNKNOWN: BlockState = { id: 'minecraft:stone', properties: {} };

export function changesOfStructure(dimension: string, structure: Structure, filter?: string): Change[] {
  const leaks = structure.palette.some(holdsFluid);
  return touchedBoxes(structure).map((box) => ({
    dimension,
    box,
    filter,
    leaks,
    blockAt: (point) => structure.at(point),
  }));
}

export function changesOfCommand({ changes, block = UNKNOWN, mode, filter }: BlockEdit): Change[] {
  return changes.map(({ dimension, box }, index) => {
    // The second region is the one that a `clone ... move` empties.
    const isMoved = index > 0;
    const inside: Box = grow(box, -1);
    const blockAt = (point: Point): BlockState | undefined => {
      if (!boxHolds(box, point)) return undefined;
      if (isMoved) return AIR;
      return !boxHolds(inside, point) ? block : mode === 'hollow' ? AIR : mode === 'outline' ? undefined : block;
    };
    return {
      dimension,
      box,
      blockAt,
      isMoved,
      leaks: holdsFluid(block),
      filter: mode === 'keep' ? 'minecraft:air' : filter,
    };
  });
}

/** Whether a body can be in it, or open it. */
export function isOpen(state: BlockState): boolean {
  if (/:(lava|(soul_)?fire|cactus|iron_door|iron_trapdoor)$/.test(state.id)) return false;
  return isAir(state) || isAttached(state) || /:(water|light|structure_void)$|_trapdoor$|_fence_gate$/.test(state.id);
}
