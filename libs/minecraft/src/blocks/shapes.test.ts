import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseSnbt } from '../snbt/parse.ts';
import { parseBlockState, printBlockState } from './block-state.ts';
import { drawBlueprint, probesOf } from './blueprint.ts';
import { cellOfEntity } from './placed-entity.ts';
import { mirrorState } from './rotation.ts';
import { Swap } from './swap.ts';

const at = (x, y, z) => ({ x, y, z });
const origin = at(0, 0, 0);
const draw = (shapes, more = {}, ground = undefined) => drawBlueprint({ origin, shapes, ...more }, undefined, ground);
const text = (structure, x, y, z) => {
  const state = structure.at(at(x, y, z));
  return state && printBlockState(state).replace('minecraft:', '');
};
/** The south face, from the top down. */
const face = (structure, z = 0) =>
  Array.from({ length: structure.size.y }, (_, down) =>
    Array.from({ length: structure.size.x }, (_, x) => {
      const block = text(structure, x, structure.box.max.y - down, z);
      return block === undefined ? ' ' : block === 'air' ? '.' : '#';
    }).join(''),
  );

it('pitches a gable over the longer side, with a ridge and closed ends', () => {
  const roof = draw([{ shape: 'gable', from: origin, to: at(6, 0, 4), block: 'stone_brick_stairs' }]);
  expect([0, 1, 2, 3, 4].map((z) => text(roof, 3, Math.min(z, 4 - z), z))).toEqual([
    ...Array(2).fill('stone_brick_stairs[facing=south,shape=straight]'),
    'stone_brick_slab',
    ...Array(2).fill('stone_brick_stairs[facing=north,shape=straight]'),
  ]);
  expect([0, 1, 3, 5].map((x) => text(roof, x, 1, 2))).toEqual([undefined, 'stone_bricks', undefined, 'stone_bricks']);
});

it("gives a hip roof's corners the shapes that the game works out from their neighbours", () => {
  const roof = draw([{ shape: 'hip', from: origin, to: at(7, 0, 5), block: 'oak_stairs' }]);
  const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
  const LEFT_OF = { north: 'west', west: 'south', south: 'east', east: 'north' };
  let corners = 0;
  roof.cells.forEach((cell, index) => {
    if (cell === 0) return;
    const [{ x, y, z }, { facing, shape }] = [roof.pointOf(index), roof.palette[cell - 1].properties];
    const ahead = roof.at(at(x + STEPS[facing][0], y, z + STEPS[facing][1]))?.properties.facing;
    const isAcross = ahead && Math.abs(STEPS[ahead][0]) !== Math.abs(STEPS[facing][0]);
    // A neighbour that is a corner itself may be spelled with either of its two facings.
    if (y < 2) expect(shape).toBe(isAcross ? (ahead === LEFT_OF[facing] ? 'outer_left' : 'outer_right') : 'straight');
    corners += Number(shape !== 'straight');
  });
  expect(corners).toBe(12);
});

it('draws cones and arches', () => {
  expect(face(draw([{ shape: 'cone', from: origin, to: at(6, 3, 6), block: 'stone' }]), 3)).toEqual([
    '   #   ',
    '  ###  ',
    ' ##### ',
    '#######',
  ]);
  const arch = { shape: 'arch', from: origin, to: at(6, 4, 0), block: 'stone' };
  expect(face(draw([arch]))).toEqual(['#######', '##...##', '#.....#', '#.....#', '#.....#']);
  expect(face(draw([{ ...arch, hollow: true }]))[0]).toBe(' ##### ');
});

it('winds stairs that a player can climb without a jump', () => {
  const stairs = draw([{ shape: 'spiral', from: origin, to: at(2, 8, 2), block: 'oak_stairs' }]);
  const ring = [
    [1, 0, 'east'],
    [2, 0],
    [2, 1, 'south'],
    [2, 2],
    [1, 2, 'west'],
    [0, 2],
    [0, 1, 'north'],
    [0, 0],
  ];
  for (let step = 0; step < 18; step++) {
    const [[x, z, facing], y] = [ring[step % 8], step >> 1];
    expect(text(stairs, x, y, z)).toBe(facing ? `oak_stairs[facing=${facing},shape=straight]` : 'oak_planks');
    for (const up of [1, 2, 3]) expect(text(stairs, x, y + up, z) ?? 'air').toBe('air');
  }
  expect(() => draw([{ shape: 'spiral', from: origin, to: at(1, 8, 1), block: 'stone' }])).toThrow(
    'shapes.0: a spiral',
  );
});

it('lays a path over a cliff and a river, and sinks a foundation to the bed, wherever the blueprint is turned', () => {
  const land = ({ z, finds }) =>
    z < 104
      ? { y: 67, isWet: false }
      : z > 108 && z < 112
        ? { y: finds === 'land' ? 63 : 60, isWet: finds === 'land' }
        : { y: 64, isWet: false };
  const place = { origin: at(100, 64, 100), rotation: 90 };
  const path = [{ shape: 'path', from: origin, to: at(13, 0, 0), block: 'dirt_path', width: 1 }];
  const built = draw(path, place, land);
  const tops = Array.from({ length: 14 }, (_, z) =>
    [67, 66, 65, 64].find((y) => (text(built, 100, y, 100 + z) ?? 'air') !== 'air'),
  );
  expect(tops).toEqual([67, 67, 67, 67, 66, 65, 64, 64, 64, 64, 64, 64, 64, 64]);
  expect([text(built, 100, 64, 110), text(built, 100, 63, 110), text(built, 100, 65, 104)]).toEqual([
    'oak_planks',
    undefined,
    'dirt',
  ]);
  expect(probesOf({ ...place, shapes: path }).map(({ x }) => x)).toEqual(Array(14).fill(100));

  const footing = draw([{ shape: 'foundation', from: at(8, 2, 0), to: at(9, 2, 0), block: 'stone' }], place, land);
  expect([108, 109].map((z) => [60, 61, 64, 65, 66].map((y) => text(footing, 100, y, z) ?? '').join())).toEqual([
    ',,,stone,stone',
    ',stone,stone,stone,stone',
  ]);
});

it('mixes blocks by weight, alike each time', () => {
  const mixed = () => draw([{ shape: 'box', from: origin, to: at(49, 0, 49), block: '75%stone, 25%oak_log[axis=x]' }]);
  const [stone, logs] = mixed().uses();
  expect([Math.round(stone.count / 125), logs.state.properties]).toEqual([15, { axis: 'x' }]);
  expect(mixed().cells).toEqual(mixed().cells);
});

it('mirrors and repeats inside a blueprint', () => {
  const built = draw(
    [{ shape: 'box', from: at(0, 1, 0), to: at(0, 1, 0), block: 's', mirror: 'x', repeat: { count: 2, y: 2 } }],
    {
      palette: { s: 'oak_stairs[facing=east]', '#': 'stone' },
      layers: [{ rows: ['s #'], mirror: 'x' }],
    },
  );
  expect(face(built)).toEqual(['#   #', '     ', '#   #', '# # #']);
  expect([text(built, 4, 0, 0), text(built, 4, 3, 0)]).toEqual(Array(2).fill('oak_stairs[facing=west]'));
});

it.each([
  ['oak_stairs[facing=east,shape=inner_left]', 'x', 'oak_stairs[facing=west,shape=inner_right]'],
  ['oak_door[facing=north,hinge=left]', 'x', 'oak_door[facing=north,hinge=right]'],
  ['chest[facing=north,type=left]', 'z', 'chest[facing=south,type=right]'],
  ['rail[shape=north_south]', 'z', 'rail[shape=north_south]'],
  ['rail[shape=north_east]', 'z', 'rail[shape=south_east]'],
  ['oak_sign[rotation=1]', 'x', 'oak_sign[rotation=15]'],
  ['oak_sign[rotation=1]', 'z', 'oak_sign[rotation=7]'],
])('mirrors %s in %s', (from, axis, to) => {
  expect(printBlockState(mirrorState(parseBlockState(from), axis))).toBe(`minecraft:${to}`);
});

it('keeps a wide painting over the same blocks when it is mirrored', () => {
  const wall = draw([{ shape: 'box', from: origin, to: at(3, 1, 1), block: 'stone' }]);
  // It covers x 0 and 1, and faces south.
  wall.entities = [{ id: 'minecraft:painting', at: at(1, 0.5, 1.03125), data: parseSnbt('{facing:0b}') }];
  expect(cellOfEntity(wall.entities[0])).toEqual(at(0, 0, 1));
  expect(cellOfEntity(wall.placed(at(3, 0, 0), { mirror: 'x' }).entities[0])).toEqual(at(2, 0, 1));
});

const NAMES = [
  ...['oak', 'dark_oak', 'spruce', 'crimson'].flatMap((wood) =>
    ['planks', 'stairs', 'door', 'wall_sign'].map((form) => `${wood}_${form}`),
  ),
  ...[
    'oak_log',
    'stripped_oak_log',
    'stripped_crimson_stem',
    'stone',
    'stone_stairs',
    'stone_bricks',
    'stone_brick_stairs',
  ],
  ...['red_wool', 'red_sand', 'blue_wool'],
];
const known = {
  has: (id) => NAMES.includes(id.slice(10)),
  withKnownStates: (state) => (state.id.endsWith('planks') ? { ...state, properties: {} } : state),
};

it.each([
  [{ oak: 'spruce' }, 'oak_stairs[facing=east,half=top]', 'spruce_stairs[facing=east,half=top]'],
  [{ oak: 'spruce' }, 'dark_oak_stairs', 'dark_oak_stairs'],
  [{ oak: 'spruce' }, 'oak_wall_sign{a:1}', 'spruce_wall_sign{a:1}'],
  [{ oak: 'spruce', spruce: 'oak' }, 'spruce_door', 'oak_door'],
  [{ oak: 'crimson' }, 'stripped_oak_log[axis=x]', 'stripped_crimson_stem[axis=x]'],
  [{ oak: 'stone_bricks' }, 'oak_planks', 'stone_bricks'],
  [{ oak: 'stone_bricks' }, 'oak_door', undefined],
  [{ stone: 'oak' }, 'stone', 'oak_planks'],
  [{ stone: 'oak' }, 'stone_brick_stairs', 'stone_brick_stairs'],
  [{ oak_planks: 'stone' }, 'oak_stairs', 'oak_stairs'],
  [{ oak_stairs: 'oak_planks' }, 'oak_stairs[facing=east]', 'oak_planks'],
  [{ red: 'blue' }, 'red_sand', 'red_sand'],
  [{ red: 'blue' }, 'red_wool', 'blue_wool'],
])('swaps by %j: %s', (pairs, from, to) => {
  const swapped = new Swap(pairs, known).apply(parseBlockState(from));
  expect(swapped && printBlockState(swapped)).toBe(to && `minecraft:${to}`);
});

it('draws any shape within what it says it spans, or says what is wrong', () => {
  const coordinate = fc.integer({ min: -5, max: 5 });
  const point = fc.record({ x: coordinate, y: coordinate, z: coordinate });
  const shape = fc.record({
    shape: fc.constantFrom('cone', 'arch', 'gable', 'hip', 'path', 'foundation'),
    from: point,
    to: point,
    block: fc.constant('oak_stairs'),
    hollow: fc.boolean(),
    mirror: fc.constantFrom(undefined, 'x', 'z', 'xz'),
  });
  const check = (given) => {
    const built = draw([given], {}, ({ x }) => ({ y: -8 + (x & 1), isWet: false }));
    expect(built.uses().length).toBeGreaterThan(0);
    if (given.mirror !== 'xz' || given.shape === 'path' || given.shape === 'foundation') return;
    const flipped = built.placed(at(built.box.min.x + built.box.max.x, 0, 0), { mirror: 'x' });
    expect([...flipped.cells].map(Boolean)).toEqual([...built.cells].map(Boolean));
  };
  fc.assert(fc.property(shape, check), { seed: 1, numRuns: 200 });
});
