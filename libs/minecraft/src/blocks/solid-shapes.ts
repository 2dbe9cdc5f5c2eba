import { type Box, boxHolds, type Point, sizeOf } from './box.ts';
import { forEachIn, type Outline, pointsAlong, type ShapeKind } from './shape.ts';

type Test = (point: Point) => boolean;

/** A shape that is all the cells of its box which pass a test. Hollow, it is those that have a side outside. */
function solid(testOf: (outline: Outline) => Test, isAlwaysHollow = false): ShapeKind {
  return {
    draw(outline, put) {
      const isInside = testOf(outline);
      const isCovered = ({ x, y, z }: Point): boolean =>
        [-1, 1].every(
          (step) =>
            isInside({ x: x + step, y, z }) && isInside({ x, y: y + step, z }) && isInside({ x, y, z: z + step }),
        );
      const onlySkin = outline.hollow || isAlwaysHollow;
      forEachIn(outline.box, (point) => isInside(point) && !(onlySkin && isCovered(point)) && put(point));
    },
  };
}

/** The square of how far a cell is from the box's middle, where its side is at 1. */
const off = ({ min, max }: Box, point: Point, axis: keyof Point): number =>
  ((2 * point[axis] - min[axis] - max[axis]) / (max[axis] - min[axis] + 1)) ** 2;

const round = (box: Box, point: Point): number => off(box, point, 'x') + off(box, point, 'z');

/** For shapes that stand on the box's floor, and are open there. */
const standing = (test: (box: Box, point: Point, height: number, size: Point) => boolean): ShapeKind =>
  solid(({ box }) => {
    const size = sizeOf(box);
    return (point) => point.y <= box.max.y && test(box, point, Math.max(0, point.y - box.min.y), size);
  });

export const box = solid((outline) => (point) => boxHolds(outline.box, point));
export const walls = solid((outline) => (point) => boxHolds(outline.box, { ...point, y: outline.box.min.y }), true);
export const cylinder = solid((outline) => (point) => round(outline.box, point) <= 1);
export const sphere = solid((outline) => (point) => round(outline.box, point) + off(outline.box, point, 'y') <= 1);
export const dome = standing((box, point, height, size) => round(box, point) + (height / (size.y - 0.5)) ** 2 <= 1);

export const pyramid = standing(({ min, max }, { x, z }, height, size) => {
  const inset = Math.floor((height * Math.ceil(Math.min(size.x, size.z) / 2)) / size.y);
  return Math.min(x - min.x, max.x - x, z - min.z, max.z - z) >= inset;
});

export const cone = standing((box, point, height, size) => {
  // Its tip is the middle block, or the middle four.
  const tip = Math.hypot(((size.x + 1) % 2) / size.x, ((size.z + 1) % 2) / size.z);
  return Math.sqrt(round(box, point)) <= Math.max(1 - height / size.y, tip + 1e-9);
});

export const line: ShapeKind = { draw: ({ from, to }, put) => pointsAlong(from, to).forEach((point) => put(point)) };

/** A wall with a round-topped opening, which is cleared. Hollow, it is only the rim of that opening. */
export const arch: ShapeKind = {
  draw({ box, axis, hollow }, put) {
    const { min, max } = box;
    const radius = (sizeOf(box)[axis] - 2) / 2;
    const rise = Math.min(radius, max.y - min.y);
    const isOpening = (along: number, y: number): boolean => {
      const above = Math.max(0, y + 0.5 - (max.y - rise));
      return (
        radius > 0 && y < max.y && ((along - (min[axis] + max[axis]) / 2) / radius) ** 2 + (above / rise) ** 2 <= 1
      );
    };
    forEachIn(box, (point) => {
      const isRim = [-1, 0, 1].some((step) => [0, -1].some((down) => isOpening(point[axis] + step, point.y + down)));
      if (isOpening(point[axis], point.y)) put(point, 'air');
      else if (isRim || !hollow || rise <= 0) put(point, 'full');
    });
  },
};
