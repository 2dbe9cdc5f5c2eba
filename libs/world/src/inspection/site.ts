import { addPoints, AIR, type BlockState, type Box, isAir, type Point, Structure } from '@lodewright/minecraft';
import { isClimbable, isPassable } from '../shapes/traits.ts';

const BEDROCK: BlockState = { id: 'minecraft:bedrock', properties: {} };
const DEPTH = 8;

/** What an inspection looks at. */
export const siteBoxOf = ({ min, max }: Box): Box => ({
  min: addPoints(min, { x: -3, y: -DEPTH, z: -3 }),
  max: addPoints(max, { x: 3, y: 3, z: 3 }),
});

/** Whether something holds of the cell with this index. */
export type Test = (index: number) => boolean;

/** A design set into the world around it. Where that was not seen, the design stands on level rock. */
export class Site {
  readonly blocks: Structure;
  /** The steps from a cell's index to its neighbours'. The sides are clockwise from north. */
  readonly up: number;
  readonly sides: number[];
  /** The cells in which the design sets a block that is not air, from the bottom up. */
  readonly built: number[] = [];
  readonly isBuilt: Test;
  readonly isOpen: Test;
  readonly isClimbable: Test;
  /** For each column, the height of the design's top block that keeps the rain out, or -1. */
  readonly roofs: Int16Array;

  constructor(design: Structure, seen: Structure) {
    const blocks = (this.blocks = new Structure(seen.box));
    const up = (this.up = blocks.size.x * blocks.size.z);
    this.sides = [-blocks.size.x, 1, blocks.size.x, -1];
    blocks.paste(design);
    const isSolid = this.test((state) => !isAir(state));
    const built = new Uint8Array(blocks.cells.length);
    blocks.cells.forEach((_, index) => isSolid(index) && (built[index] = 1) && this.built.push(index));
    this.isBuilt = (index) => built[index] === 1;
    blocks.cells.fill(blocks.numberOf(AIR)).fill(blocks.numberOf(BEDROCK), 0, DEPTH * up);
    blocks.paste(seen);
    blocks.paste(design);
    this.isOpen = this.test(isPassable);
    this.isClimbable = this.test(isClimbable);
    const isCover = this.test((state) => !isPassable(state) || state.id.endsWith('door'));
    this.roofs = new Int16Array(up).fill(-1);
    for (const index of this.built) if (isCover(index)) this.roofs[index % up] = this.heightOf(index);
  }

  /** False outside the site. */
  test(holds: (state: BlockState) => boolean): Test {
    const results = [false, ...this.blocks.palette.map(holds)];
    return (index) => results[this.blocks.cells[index] ?? 0] === true;
  }

  stateAt(index: number): BlockState {
    return this.blocks.palette[(this.blocks.cells[index] ?? 0) - 1] ?? AIR;
  }

  stepOf({ x, y, z }: Point): number {
    return y * this.up + z * this.blocks.size.x + x;
  }

  heightOf(index: number): number {
    return Math.floor(index / this.up);
  }

  isRoofed(index: number): boolean {
    return (this.roofs[index % this.up] ?? -1) > this.heightOf(index);
  }

  /** On the outermost ring of columns, from which a step sideways would wrap round. */
  isAtRim(index: number): boolean {
    const { size } = this.blocks;
    const [x, z] = [index % size.x, Math.floor(index / size.x) % size.z];
    return x === 0 || z === 0 || x === size.x - 1 || z === size.z - 1;
  }

  /** Splits cells into those that touch sideways. */
  groupsOf(cells: number[]): number[][] {
    const left = new Set(cells);
    return cells.flatMap((first) => {
      const group = left.delete(first) ? [first] : [];
      for (const index of group) for (const side of this.sides) if (left.delete(index + side)) group.push(index + side);
      return group.length > 0 ? [group] : [];
    });
  }
}
