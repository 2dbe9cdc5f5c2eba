import { foundation, path } from './ground-shapes.ts';
import type { ShapeKind } from './shape.ts';
import { arch, box, cone, cylinder, dome, line, pyramid, sphere, walls } from './solid-shapes.ts';
import { gable, hip, spiral } from './stair-shapes.ts';

export const SHAPES = {
  ...{ box, walls, cylinder, sphere, dome, pyramid, cone, line, arch },
  ...{ gable, hip, spiral, path, foundation },
} satisfies Record<string, ShapeKind>;
