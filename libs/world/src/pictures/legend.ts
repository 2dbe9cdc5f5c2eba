import { type Box, type Point, sizeOf } from '@lodewright/minecraft';
import { type Canvas, textWidth } from './canvas.ts';
import { project, type Projection, type Vector } from './projection.ts';

const INK = { x: 0xb3261e, y: 0x1b6e2d, z: 0x1f4fb8 };
const BLACK = 0x1c1e21;
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200];

const plus = (a: Vector, b: Vector, times = 1): Vector => [a[0] + b[0] * times, a[1] + b[1] * times];
const unit = ([right, down]: Vector): Vector => [right / Math.hypot(right, down), down / Math.hypot(right, down)];

/** The room that the labels of a box take at its sides. */
export const marginOf = ({ min, max }: Box): number =>
  20 + Math.max(36, ...[min, max].flatMap(({ x, y, z }) => [x, y, z].map((value) => textWidth(`x${value}`))));

/** Rulers along the near edges, with the world's coordinates, and an arrow to the north. */
export function drawLegend(canvas: Canvas, box: Box, projection: Projection, origin: Vector): void {
  const size = sizeOf(box);
  const { eye } = projection;
  const near = { x: eye.x < 0 ? 0 : size.x, y: 0, z: eye.z < 0 ? 0 : size.z };
  const pixelOf = (point: Point): Vector => plus(origin, project(projection, point));

  const ruler = (axis: keyof Point, corner: Point, outward: Vector): void => {
    const along = (blocks: number): Vector => pixelOf({ ...corner, [axis]: blocks });
    const width = Math.max(...[box.min, box.max].map((point) => textWidth(axis + point[axis])));
    const [right, down] = projection[axis].map(Math.abs) as Vector;
    const step = STEPS.find((blocks) => blocks * right > width + 8 || blocks * down > 15) ?? size[axis];
    canvas.line(along(0), along(size[axis]), INK[axis]);
    const first = Math.ceil(box.min[axis] / step) * step;
    for (let value = first > box.max[axis] ? box.min[axis] : first; value <= box.max[axis]; value += step) {
      const tick = along(value - box.min[axis] + 0.5);
      const end = plus(tick, outward, 8);
      canvas.line(tick, end, INK[axis]);
      const shift: Vector = [Math.sign(outward[0]) * (width / 2 + 2), Math.sign(outward[1]) * 7];
      canvas.text(axis + value, plus(end, shift), INK[axis]);
    }
  };
  const toward = (axis: 'x' | 'z'): Vector => unit(plus([0, 0], projection[axis], eye[axis] < 0 ? -1 : 1));
  ruler('x', near, toward('z'));
  ruler('z', near, toward('x'));
  const leftmost = { x: projection.x[0] < 0 ? size.x : 0, y: 0, z: projection.z[0] < 0 ? size.z : 0 };
  if (eye.x !== 0) ruler('y', leftmost, [-1, 0]);
  drawCompass(canvas, [eye.x === 0 ? 28 : canvas.width - 34, 30], unit(plus([0, 0], projection.z, -1)));
}

function drawCompass(canvas: Canvas, middle: Vector, north: Vector): void {
  const tip = plus(middle, north, 8);
  canvas.line(plus(middle, north, -20), tip, BLACK, 2);
  for (const side of [-5, 5]) canvas.line(tip, plus(middle, [-north[1], north[0]], side), BLACK, 2);
  const letter = plus(middle, north, 20);
  const strokes: Vector[] = [
    [-4, 6],
    [-4, -6],
    [4, 6],
    [4, -6],
  ];
  strokes.map((point) => plus(letter, point)).reduce((from, to) => (canvas.line(from, to, BLACK, 2), to));
}
