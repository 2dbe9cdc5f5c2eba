import { AIR, type BlockState, BlueprintError, isAir, parseBlockState } from './block-state.ts';
import { addPoints, type Box, boxAround, boxBetween, type Point, volumeOf } from './box.ts';
import type { Rotation } from './rotation.ts';
import { forEachInShape, type Shape } from './shapes.ts';
import { checkStructureSize, MAX_STRUCTURE_VOLUME, Structure } from './structure.ts';
import { secondHalfOf, stagesOf } from './supports.ts';

export interface Blueprint {
  origin: Point;
  rotation?: Rotation;
  palette?: Record<string, string>;
  /** From the bottom up. Rows run north to south, and characters west to east. */
  layers?: (string[] | { rows: string[]; repeat: number })[];
  /** Drawn in order, over the layers. `block` is a key of the palette or a block. */
  shapes?: (Shape & { block: string })[];
}

export interface PlacedBlock extends Point {
  block: BlockState;
}

/** Sees each block before it is turned: the place to check it, and to fill in the defaults that should turn too. */
export type PrepareBlock = (state: BlockState) => BlockState;

const ZERO = { x: 0, y: 0, z: 0 };

/** The blueprint's blocks where they go in the world. Throws a BlueprintError. */
export function drawBlueprint(blueprint: Blueprint, prepare: PrepareBlock = (state) => state): Structure {
  const { layers = [], shapes = [] } = blueprint;
  const read = (text: string, where: string): BlockState => {
    try {
      return prepare(parseBlockState(text));
    } catch (error) {
      throw error instanceof BlueprintError ? new BlueprintError(`${where}: ${error.message}`) : error;
    }
  };
  const palette = new Map([['.', AIR]]);
  for (const [key, text] of Object.entries(blueprint.palette ?? {})) palette.set(key, read(text, `palette.${key}`));

  const sheet = new Structure(boundsOf(blueprint));
  const numbers = new Map([...palette].map(([key, state]) => [key, sheet.numberOf(state)]));
  let y = 0;
  layers.forEach((layer, index) => {
    const { rows, repeat } = Array.isArray(layer) ? { rows: layer, repeat: 1 } : layer;
    rows.forEach((row, z) =>
      [...row].forEach((key, x) => {
        if (key === ' ') return;
        const number = numbers.get(key);
        if (!number) throw new BlueprintError(`layers.${index}, row ${z}: the palette has no ${JSON.stringify(key)}`);
        for (let up = 0; up < repeat; up++) sheet.cells[sheet.indexOf({ x, y: y + up, z })] = number;
      }),
    );
    y += repeat;
  });
  shapes.forEach((shape, index) => {
    const number = numbers.get(shape.block) ?? sheet.numberOf(read(shape.block, `shapes.${index}.block`));
    forEachInShape(shape, (point) => (sheet.cells[sheet.indexOf(point)] = number));
  });
  return withSecondHalves(sheet).placed(blueprint.origin, blueprint.rotation ?? 0);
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

function boundsOf({ layers = [], shapes = [] }: Blueprint): Box {
  const boxes = shapes.map(({ from, to }) => boxBetween(from, to));
  const max = { x: -1, y: -1, z: -1 };
  for (const layer of layers) {
    const { rows, repeat } = Array.isArray(layer) ? { rows: layer, repeat: 1 } : layer;
    max.x = Math.max(max.x, ...rows.map((row) => [...row].length - 1));
    max.y += repeat;
    max.z = Math.max(max.z, rows.length - 1);
  }
  if (max.x >= 0) boxes.push({ min: ZERO, max });
  if (boxes.length === 0) throw new BlueprintError('it has no blocks: give layers or shapes');
  const bounds = boxes.reduce(boxAround);
  checkStructureSize(bounds);
  if (boxes.reduce((sum, box) => sum + volumeOf(box), 0) > 4 * MAX_STRUCTURE_VOLUME)
    throw new BlueprintError("its shapes' boxes add up to over 16,000,000 blocks: build it in parts");
  return bounds;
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
