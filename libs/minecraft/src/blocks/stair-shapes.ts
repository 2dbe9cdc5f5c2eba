import { BlueprintError } from './block-state.ts';
import { type Box, type Point, sizeOf } from './box.ts';
import { forEachIn, type Part, type Put, type ShapeKind } from './shape.ts';

// A stair faces the way that it climbs.

const HEADROOM = 3;

/** How far a column is from each edge that a roof rises from, with the way that it rises. */
type Slopes = [inset: number, facing: string][];

/** Rises a block with each block. It is cut off flat at the box's top, unless the box is one block high. */
function drawRoof(box: Box, axes: ('x' | 'z')[], put: Put, under: (column: Point, top: number) => void): void {
  const { min, max } = box;
  const levels = max.y > min.y ? max.y - min.y : Infinity;
  forEachIn({ min, max: { ...max, y: min.y } }, (column) => {
    const all: Record<'x' | 'z', Slopes> = {
      z: [
        [column.z - min.z, 'south'],
        [max.z - column.z, 'north'],
      ],
      x: [
        [column.x - min.x, 'east'],
        [max.x - column.x, 'west'],
      ],
    };
    const inset = Math.min(...axes.flatMap((axis) => all[axis].map(([each]) => each)));
    const facings = axes.flatMap((axis) => all[axis].flatMap(([each, facing]) => (each === inset ? [facing] : [])));
    const top = min.y + Math.min(inset, levels);
    put({ ...column, y: top }, inset > levels ? 'full' : partOf(facings));
    under(column, top);
  });
}

function partOf(facings: string[]): Part {
  const [facing = '', other] = facings;
  const has = (...some: string[]): boolean => some.every((each) => facings.includes(each));
  if (has('north', 'south') || has('east', 'west')) return 'slab';
  if (!other) return `stair ${facing} straight`;
  return `stair ${facing} ${has('south', 'east') || has('north', 'west') ? 'outer_left' : 'outer_right'}`;
}

/** Its ends are closed one block in from the edge, which is over the walls if the roof overhangs them by one. */
export const gable: ShapeKind = {
  draw({ box, axis, hollow }, put) {
    const { min, max } = box;
    const overhang = sizeOf(box)[axis] > 2 ? 1 : 0;
    const ends = hollow ? [] : [min[axis] + overhang, max[axis] - overhang];
    drawRoof(box, [axis === 'x' ? 'z' : 'x'], put, (column, top) => {
      for (let y = min.y; y < top && ends.includes(column[axis]); y++) put({ ...column, y }, 'full');
    });
  },
};

export const hip: ShapeKind = { draw: ({ box }, put) => drawRoof(box, ['z', 'x'], put, () => undefined) };

/** Climbs clockwise round the box's edge from its north-west corner, with a landing at each corner and room overhead. */
export const spiral: ShapeKind = {
  draw({ box, hollow }, put) {
    const { min, max } = box;
    if (max.x - min.x < 2 || max.z - min.z < 2) throw new BlueprintError('a spiral is at least 3 by 3');
    const core = { min: { x: min.x + 1, y: min.y, z: min.z + 1 }, max: { x: max.x - 1, y: max.y, z: max.z - 1 } };
    if (!hollow) forEachIn(core, (point) => put(point, 'full'));
    const legs = [
      ['east', 1, 0],
      ['south', 0, 1],
      ['west', -1, 0],
      ['north', 0, -1],
    ] as const;
    const treads: [Point, Part][] = [];
    let at = { ...min, y: min.y - 1 };
    for (let leg = 0; at.y < max.y; leg++) {
      const [facing, dx, dz] = legs[leg % 4] ?? legs[0];
      for (let left = (dx ? max.x - min.x : max.z - min.z) - 1; left > 0 && at.y < max.y; left--)
        treads.push([(at = { x: at.x + dx, y: at.y + 1, z: at.z + dz }), `stair ${facing} straight`]);
      treads.push([(at = { ...at, x: at.x + dx, z: at.z + dz }), 'full']);
    }
    for (const [tread] of treads)
      for (let y = tread.y + 1; y <= Math.min(tread.y + HEADROOM, max.y); y++) put({ ...tread, y }, 'air');
    for (const [tread, part] of treads) put(tread, part);
  },
};
