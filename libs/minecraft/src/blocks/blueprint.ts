import { AIR, type BlockState, BlueprintError, isAir, parseBlockState } from './block-state.ts';
import { addPoints, type Box, boxAround, boxBetween, type Point, sizeOf, volumeOf } from './box.ts';
import { companionsOf } from './materials.ts';
import { parseMix, pickAt } from './mix.ts';
import { type Mirror, mirrorState, type Orientation, orientPoint } from './rotation.ts';
import { SHAPES } from './shape-table.ts';
import type { GroundProbe, Outline, Part, Surface } from './shape.ts';
import { checkStructureSize, MAX_STRUCTURE_VOLUME, Structure } from './structure.ts';
import { secondHalfOf, stagesOf } from './supports.ts';

type Symmetry = Mirror | 'xz';

export interface Shape {
  shape: keyof typeof SHAPES;
  /** Opposite corners of the box that it fills, or the ends of a line or path. */
  from: Point;
  to: Point;
  /** A key of the palette, a block or a mix. */
  block: string;
  hollow?: boolean;
  axis?: 'x' | 'z';
  width?: number;
  /** It is drawn again on the other side of the blueprint's middle. */
  mirror?: Symmetry;
  /** It is drawn `count` times, each this far from the last. */
  repeat?: Partial<Point> & { count: number };
}

export interface Blueprint extends Orientation {
  origin: Point;
  palette?: Record<string, string>;
  /** From the bottom up. Rows run north to south, and characters west to east. `mirror` continues them backwards. */
  layers?: (string[] | { rows: string[]; repeat?: number; mirror?: Symmetry })[];
  /** Drawn in order, over the layers. */
  shapes?: Shape[];
}

export interface PlacedBlock extends Point {
  block: BlockState;
}

/** Sees each block before it is turned: the place to check it, and to fill in the defaults that should turn too. */
export type PrepareBlock = (state: BlockState, isTurned: boolean) => BlockState;

/** Answers a probe at a place in the world. */
export type Ground = (probe: GroundProbe) => Surface | undefined;

/** One drawing of a shape, before it is mirrored by `flips`. */
interface Copy {
  shape: Shape;
  index: number;
  outline: Omit<Outline, 'surfaceAt'>;
  flips: Mirror[];
}

/** Gives what a cell holds. */
type Paint = (point: Point, part: Part, flips: Mirror[]) => number;

const ZERO = { x: 0, y: 0, z: 0 };
const MAX_COPIES = 20_000;
const FLIPS: Record<string, Mirror[][]> = { x: [[], ['x']], z: [[], ['z']], xz: [[], ['x'], ['z'], ['x', 'z']] };
const flipsOf = (symmetry: Symmetry | undefined): Mirror[][] => FLIPS[symmetry ?? ''] ?? [[]];

const reflect = (point: Point, flips: Mirror[], { min, max }: Box): Point =>
  flips.reduce((at, axis) => ({ ...at, [axis]: min[axis] + max[axis] - at[axis] }), point);

function naming<Result>(where: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof BlueprintError ? new BlueprintError(`${where}: ${error.message}`) : error;
  }
}

/** The blueprint's blocks where they go in the world. Throws a BlueprintError. */
export function drawBlueprint(
  blueprint: Blueprint,
  prepare: PrepareBlock = (state) => state,
  ground?: Ground,
): Structure {
  const { origin, rotation = 0, mirror } = blueprint;
  const { layers, copies, middle, bounds } = layOut(blueprint);
  const draw = (copy: Copy, put: (point: Point, part: Part) => void): void => {
    const surfaceAt: Outline['surfaceAt'] = (probe) => {
      if (!ground) throw new BlueprintError('the ground there is not known');
      const surface = ground(inWorld(blueprint, probe, copy, middle));
      return surface && { ...surface, y: surface.y - origin.y };
    };
    naming(`shapes.${copy.index}`, () =>
      SHAPES[copy.shape.shape].draw({ ...copy.outline, surfaceAt }, (point, part = 'block') =>
        put(reflect(point, copy.flips, middle), part),
      ),
    );
  };
  // These reach out of their boxes, by as much as their width or the ground makes them.
  let box = bounds;
  for (const copy of copies.filter(({ shape }) => ['gable', 'hip', 'path', 'foundation'].includes(shape.shape)))
    draw(copy, (point) => (box = boxAround(box, { min: point, max: point })));

  const sheet = new Structure(box);
  const paintOf = (text: string, where: string): Paint =>
    naming(where, () =>
      paintFor(sheet, text, (state, isFlipped) => prepare(state, isFlipped || rotation !== 0 || !!mirror)),
    );
  const palette = new Map([['.', paintOf('air', '')]]);
  for (const [key, text] of Object.entries(blueprint.palette ?? {})) palette.set(key, paintOf(text, `palette.${key}`));
  layers.forEach(({ rows, box, mirror }, index) => {
    // The last row or column is its own mirror image, and is drawn last as it was given.
    for (const flips of flipsOf(mirror).toReversed())
      rows.forEach((row, z) =>
        row.forEach((key, x) => {
          if (key === ' ') return;
          const paint = palette.get(key);
          if (!paint) throw new BlueprintError(`layers.${index}, row ${z}: the palette has no ${JSON.stringify(key)}`);
          for (let y = box.min.y; y <= box.max.y; y++) {
            const point = reflect({ x, y, z }, flips, box);
            sheet.cells[sheet.indexOf(point)] = paint(point, 'block', flips);
          }
        }),
      );
  });
  for (const copy of copies) {
    const { block } = copy.shape;
    const paint = palette.get(block) ?? paintOf(block, `shapes.${copy.index}.block`);
    draw(copy, (point, part) => (sheet.cells[sheet.indexOf(point)] = paint(point, part, copy.flips)));
  }
  return withSecondHalves(sheet).placed(origin, blueprint);
}

/** The places in the world whose ground `drawBlueprint` will ask for. */
export function probesOf(blueprint: Blueprint): GroundProbe[] {
  if (!blueprint.shapes?.some(({ shape }) => SHAPES[shape].probes !== undefined)) return [];
  const { copies, middle } = layOut(blueprint);
  return copies.flatMap((copy) =>
    (SHAPES[copy.shape.shape].probes?.(copy.outline) ?? []).map((probe) => inWorld(blueprint, probe, copy, middle)),
  );
}

const inWorld = (blueprint: Blueprint, probe: GroundProbe, { flips }: Copy, middle: Box): GroundProbe => ({
  ...probe,
  ...addPoints(orientPoint(reflect(probe, flips, middle), blueprint), blueprint.origin),
});

function paintFor(sheet: Structure, text: string, prepare: PrepareBlock): Paint {
  const mix = parseMix(text).map(({ weight, block }) => ({
    weight,
    state: parseBlockState(block),
    numbers: new Map<string, number>(),
  }));
  // Each is in the palette from the start, so that a mistake is found even in a key that no cell uses.
  for (const { state, numbers } of mix) numbers.set('block', sheet.numberOf(prepare(state, false)));
  return (point, part, flips) => {
    const { state, numbers } = pickAt(mix, point);
    const key = flips.length === 0 ? part : part + flips.join();
    let number = numbers.get(key);
    if (!number)
      numbers.set(
        key,
        (number = sheet.numberOf(flips.reduce(mirrorState, prepare(asPart(state, part), flips.length > 0)))),
      );
    return number;
  };
}

function asPart(state: BlockState, part: Part): BlockState {
  if (part === 'block') return state;
  if (part === 'air') return AIR;
  if (part === 'earth') return { id: 'minecraft:dirt', properties: {} };
  if (part === 'deck')
    return /_planks$|bricks$/.test(state.id) ? state : { id: 'minecraft:oak_planks', properties: {} };
  if (part === 'full' || part === 'slab') return companionsOf(state)[part];
  const [, facing = '', shape = ''] = part.split(' ');
  return state.id.endsWith('_stairs') ? { ...state, properties: { ...state.properties, facing, shape } } : state;
}

/** Where each layer and each copy of a shape lies. Shapes are mirrored in `middle`, the box of all but the paths. */
function layOut({ layers: given = [], shapes = [] }: Blueprint): {
  layers: { rows: string[][]; box: Box; mirror?: Symmetry }[];
  copies: Copy[];
  middle: Box;
  bounds: Box;
} {
  let y = 0;
  const layers = given.map((layer) => {
    const { rows: texts, repeat = 1, mirror } = Array.isArray(layer) ? { rows: layer } : layer;
    const rows = texts.map((row) => [...row]);
    const last = (axis: Mirror, length: number): number => (length - 1) * (mirror?.includes(axis) ? 2 : 1);
    const max = {
      x: last('x', Math.max(0, ...rows.map((row) => row.length))),
      y: y + repeat - 1,
      z: last('z', rows.length),
    };
    const box = { min: { ...ZERO, y }, max };
    y += repeat;
    return { rows, box, mirror };
  });
  if (shapes.reduce((sum, { repeat, mirror }) => sum + (repeat?.count ?? 1) * flipsOf(mirror).length, 0) > MAX_COPIES)
    throw new BlueprintError('its shapes are drawn over 20,000 times in all: build it in parts');
  const copies = shapes.flatMap(copiesOf);
  const drawn = layers.flatMap(({ box }) => (box.max.x >= 0 ? [box] : []));
  const stack = drawn.length > 0 ? [boxAround(drawn.reduce(boxAround), { min: ZERO, max: { ...ZERO, y: y - 1 } })] : [];
  const boxes = [...stack, ...copies.map(({ outline }) => outline.box)];
  if (boxes.length === 0) throw new BlueprintError('it has no blocks: give layers or shapes');
  const bounds = boxes.reduce(boxAround);
  checkStructureSize(bounds);
  if (boxes.reduce((sum, box) => sum + volumeOf(box), 0) > 4 * MAX_STRUCTURE_VOLUME)
    throw new BlueprintError("its shapes' boxes add up to over 16,000,000 blocks: build it in parts");
  const built = [...stack, ...copies.flatMap(({ shape, outline }) => (shape.shape === 'path' ? [] : [outline.box]))];
  return { layers, copies, bounds, middle: built.length > 0 ? built.reduce(boxAround) : bounds };
}

function copiesOf(shape: Shape, index: number): Copy[] {
  const { count = 1, x = 0, y = 0, z = 0 } = shape.repeat ?? {};
  const size = sizeOf(boxBetween(shape.from, shape.to));
  const { hollow = false, width = 3, axis = size.x >= size.z ? 'x' : 'z' } = shape;
  return Array.from({ length: count }, (_, turn) => {
    const [from, to] = [shape.from, shape.to].map((end) =>
      addPoints(end, { x: x * turn, y: y * turn, z: z * turn }),
    ) as [Point, Point];
    const outline = { from, to, box: boxBetween(from, to), hollow, width, axis };
    return flipsOf(shape.mirror)
      .toReversed()
      .map((flips) => ({ shape, index, outline, flips }));
  }).flat();
}

/** Every block of a blueprint, air included, with each support before what rests or hangs on it. */
export function expandBlueprint(blueprint: Blueprint, prepare?: PrepareBlock): PlacedBlock[] {
  const structure = drawBlueprint(blueprint, prepare);
  const stages = stagesOf(structure);
  return [...structure.cells.keys()]
    .filter((index) => structure.cells[index] !== 0)
    .sort((a, b) => (stages[a] ?? 0) - (stages[b] ?? 0) || a - b)
    .map((index) => ({
      ...structure.pointOf(index),
      block: structure.palette[(structure.cells[index] ?? 0) - 1] ?? AIR,
    }));
}

/** Half a door or bed breaks at once. So the other half goes where there is air, nothing, or the first half again. */
function withSecondHalves(sheet: Structure): Structure {
  const halves = sheet.palette.map(secondHalfOf);
  if (!halves.some(Boolean)) return sheet;
  const added = new Map<string, { point: Point; state: BlockState }>();
  const keyOf = ({ x, y, z }: Point): string => `${x} ${y} ${z}`;
  const firsts: [index: number, cell: number][] = [];
  sheet.cells.forEach((cell, index) => cell > 0 && halves[cell - 1] && firsts.push([index, cell]));
  const stepOf = (cell: number): number => {
    const { x, y, z } = halves[cell - 1]?.step ?? ZERO;
    return x + y + z;
  };
  // A bed that points north or west has its foot later in the cells than its head.
  firsts.sort(([a, aCell], [b, bCell]) => a * stepOf(aCell) - b * stepOf(bCell));
  for (const [index, cell] of firsts) {
    const [half, at] = [halves[cell - 1], sheet.pointOf(index)];
    if (!half || added.has(keyOf(at))) continue;
    const point = addPoints(at, half.step);
    const there = sheet.at(point);
    if (!there || isAir(there) || there === sheet.palette[cell - 1])
      added.set(keyOf(point), { point, state: half.state });
  }

  const result = new Structure(
    [...added.values()].reduce((box, { point }) => boxAround(box, boxBetween(point, point)), sheet.box),
  );
  for (const state of sheet.palette) result.numberOf(state);
  for (let row = 0; row < sheet.cells.length; row += sheet.size.x)
    result.cells.set(sheet.cells.subarray(row, row + sheet.size.x), result.indexOf(sheet.pointOf(row)));
  for (const { point, state } of added.values()) result.cells[result.indexOf(point)] = result.numberOf(state);
  return result;
}
