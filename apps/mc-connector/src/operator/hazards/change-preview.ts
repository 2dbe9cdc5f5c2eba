import { type BlockState, isAir, type Point, type Structure } from '@lodewright/minecraft';
import type { Change } from './change.ts';

/** The world around a change, before and after it, as far as it was seen. */
export class ChangePreview {
  constructor(
    readonly change: Change,
    readonly seen: Structure,
  ) {}

  before(point: Point): BlockState | undefined {
    return this.seen.at(point);
  }

  /** What the change sets there. Where it cannot be told whether its filter matches, it is taken to. */
  set(point: Point): BlockState | undefined {
    const { filter } = this.change;
    const old = this.before(point);
    const isPassedOver = filter !== undefined && !filter.startsWith('#') && old && !matches(old, filter);
    return isPassedOver ? undefined : this.change.blockAt(point);
  }

  after(point: Point): BlockState | undefined {
    return this.set(point) ?? this.before(point);
  }
}

function matches(state: BlockState, filter: string): boolean {
  const id = /^[^[{]*/.exec(filter)?.[0] ?? '';
  return state.id === (id.includes(':') ? id : `minecraft:${id}`) || (isAir(state) && id.endsWith('air'));
}

export const step = ({ x, y, z }: Point, east: number, up: number, south: number): Point => ({
  x: x + east,
  y: y + up,
  z: z + south,
});

export const sidesOf = (point: Point): Point[] => [
  step(point, 1, 0, 0),
  step(point, -1, 0, 0),
  step(point, 0, 0, 1),
  step(point, 0, 0, -1),
];
