import { type BlockState, BlueprintError, printBlockState } from './block-state.ts';
import { addPoints, type Box, boxBetween, boxHolds, overlapOf, type Point, sizeOf, volumeOf } from './box.ts';
import { orientEntity, type PlacedEntity } from './placed-entity.ts';
import { type Orientation, orientPoint, orientState } from './rotation.ts';

export const MAX_STRUCTURE_VOLUME = 4_000_000;
export const MAX_STRUCTURE_SIDE = 512;
const MAX_STATES = 65_535;

export function checkStructureSize(box: Box): void {
  const { x, y, z } = sizeOf(box);
  if (Math.max(x, y, z) <= MAX_STRUCTURE_SIDE && x * y * z <= MAX_STRUCTURE_VOLUME) return;
  throw new BlueprintError(
    `it spans ${x} by ${y} by ${z} blocks, and the most is ${MAX_STRUCTURE_SIDE} a side and 4,000,000 in all: build it in parts`,
  );
}

export interface BlockUse {
  state: BlockState;
  count: number;
  first: Point;
}

/** Blocks in a box. A cell may be empty, which means that the world's block stays. */
export class Structure {
  /** Each cell is 0, or 1 more than its block's place in `palette`. They run along x, then z, then y. */
  readonly cells: Uint16Array;
  readonly palette: BlockState[] = [];
  /** Item frames, armour stands and the like. */
  entities: PlacedEntity[] = [];
  readonly size: Point;
  private readonly numbers = new Map<string, number>();

  constructor(readonly box: Box) {
    checkStructureSize(box);
    this.size = sizeOf(box);
    this.cells = new Uint16Array(volumeOf(box));
  }

  /** What a cell holds for this block. */
  numberOf(state: BlockState): number {
    const key = printBlockState(state);
    if (!this.numbers.has(key)) {
      if (this.palette.length >= MAX_STATES) throw new BlueprintError('it has over 65,535 different blocks');
      this.numbers.set(key, this.palette.push(state));
    }
    return this.numbers.get(key) ?? 0;
  }

  indexOf({ x, y, z }: Point): number {
    const { min } = this.box;
    return ((y - min.y) * this.size.z + (z - min.z)) * this.size.x + (x - min.x);
  }

  pointOf(index: number): Point {
    const { min } = this.box;
    const row = Math.floor(index / this.size.x);
    return {
      x: min.x + (index % this.size.x),
      y: min.y + Math.floor(row / this.size.z),
      z: min.z + (row % this.size.z),
    };
  }

  at(point: Point): BlockState | undefined {
    return boxHolds(this.box, point) ? this.palette[(this.cells[this.indexOf(point)] ?? 0) - 1] : undefined;
  }

  /** Sets the blocks of another structure, where it has any within this box. */
  paste(other: Structure): void {
    const shared = overlapOf(this.box, other.box);
    if (!shared) return;
    const { min, max } = shared;
    const numbers = [0, ...other.palette.map((state) => this.numberOf(state))];
    for (let y = min.y; y <= max.y; y++)
      for (let z = min.z; z <= max.z; z++) {
        const [from, to] = [other.indexOf({ x: min.x, y, z }), this.indexOf({ x: min.x, y, z })];
        for (let x = 0; x <= max.x - min.x; x++) {
          const number = numbers[other.cells[from + x] ?? 0];
          if (number) this.cells[to + x] = number;
        }
      }
  }

  /** Sets a cell within the box. Undefined empties it. */
  set(point: Point, state: BlockState | undefined): void {
    this.cells[this.indexOf(point)] = state ? this.numberOf(state) : 0;
  }

  /** Each block that is in use, with how many cells hold it and the first of those. */
  uses(): BlockUse[] {
    const [counts, firsts] = [new Uint32Array(this.palette.length + 1), new Uint32Array(this.palette.length + 1)];
    for (let index = this.cells.length - 1; index >= 0; index--) {
      const cell = this.cells[index] ?? 0;
      counts[cell] = (counts[cell] ?? 0) + 1;
      firsts[cell] = index;
    }
    return this.palette
      .map((state, index) => ({ state, count: counts[index + 1] ?? 0, first: this.pointOf(firsts[index + 1] ?? 0) }))
      .filter(({ count }) => count > 0);
  }

  /** With each block replaced by what `change` gives for it. Undefined empties its cells. */
  map(change: (use: BlockUse) => BlockState | undefined): Structure {
    const result = new Structure(this.box);
    const numbers = new Uint16Array(this.palette.length + 1);
    for (const use of this.uses()) {
      const state = change(use);
      if (state) numbers[this.cells[this.indexOf(use.first)] ?? 0] = result.numberOf(state);
    }
    for (let index = 0; index < this.cells.length; index++) result.cells[index] = numbers[this.cells[index] ?? 0] ?? 0;
    result.entities = this.entities;
    return result;
  }

  /** Mirrored and turned about 0, 0 and moved to `origin`. `prepare` sees each block that is in use, before it turns. */
  placed(origin: Point, orientation: Orientation = {}, prepare = (state: BlockState): BlockState => state): Structure {
    const move = (point: Point): Point => addPoints(orientPoint(point, orientation), origin);
    const result = new Structure(boxBetween(move(this.box.min), move(this.box.max)));
    const start = result.indexOf(move(this.box.min));
    const stepOf = (step: Point): number => result.indexOf(move(addPoints(this.box.min, step))) - start;
    const [east, up, south] = [
      stepOf({ x: 1, y: 0, z: 0 }),
      stepOf({ x: 0, y: 1, z: 0 }),
      stepOf({ x: 0, y: 0, z: 1 }),
    ];
    const numbers = new Uint16Array(this.palette.length + 1);
    for (let y = 0, index = 0; y < this.size.y; y++)
      for (let z = 0; z < this.size.z; z++)
        for (let x = 0; x < this.size.x; x++) {
          const cell = this.cells[index++] ?? 0;
          const state = cell === 0 ? undefined : this.palette[cell - 1];
          if (!state) continue;
          result.cells[start + x * east + y * up + z * south] = numbers[cell] ||= result.numberOf(
            orientState(prepare(state), orientation),
          );
        }
    result.entities = this.entities.map((entity) => orientEntity(entity, orientation, origin));
    return result;
  }
}
