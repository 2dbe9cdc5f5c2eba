import type { Box, Point } from './box.ts';

/** How a shape's block is used in one cell: as it is, as a stair with these states, as its slab, and so on. */
export type Part = 'block' | 'full' | 'slab' | 'air' | 'deck' | 'earth' | `stair ${string} ${string}`;

export type Put = (point: Point, part?: Part) => void;

/** The top of one column of the world. */
export interface Surface {
  /** Of its highest block that is not a plant or a tree. With `isWet`, water or lava. */
  y: number;
  isWet: boolean;
}

/** What a shape is drawn from. All is counted from the blueprint's origin. */
export interface Outline {
  from: Point;
  to: Point;
  box: Box;
  hollow: boolean;
  /** Along which a ridge runs, or an arch spans. By default the longer side. */
  axis: 'x' | 'z';
  width: number;
  /** Undefined if there is none within reach. */
  surfaceAt: (probe: GroundProbe) => Surface | undefined;
}

/** A search from a point downwards. */
export interface GroundProbe extends Point {
  depth: number;
  /** `footing` sinks through water, and stops on anything solid. `land` stops on water, and passes through buildings. */
  finds: 'footing' | 'land';
}

export interface ShapeKind {
  draw(outline: Outline, put: Put): void;
  /** The columns whose ground it needs. */
  probes?(outline: Omit<Outline, 'surfaceAt'>): GroundProbe[];
}

export function forEachIn({ min, max }: Box, visit: (point: Point) => void): void {
  for (let y = min.y; y <= max.y; y++)
    for (let z = min.z; z <= max.z; z++) for (let x = min.x; x <= max.x; x++) visit({ x, y, z });
}

export function pointsAlong(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), Math.abs(to.z - from.z));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const along = (axis: keyof Point): number =>
      from[axis] + Math.round(((to[axis] - from[axis]) * step) / (steps || 1));
    return { x: along('x'), y: along('y'), z: along('z') };
  });
}
