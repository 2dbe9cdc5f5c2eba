import { drawBlueprint, Structure } from '@lodewright/minecraft';
import { describe, expect, it } from 'vitest';
import { inspectDesign } from './inspect.ts';
import { siteBoxOf } from './site.ts';

const point = (text) => Object.fromEntries(text.split(' ').map((value, axis) => ['xyz'[axis], Number(value)]));
const box = (block, from, to = from, shape = 'box') => ({ shape, from: point(from), to: point(to), block });

/** Two storeys of seven by seven, with a door, a ladder and a lamp on each floor. */
const HOUSE = [
  box('oak_planks', '0 0 0', '6 7 6'),
  box('air', '1 1 1', '5 3 5'),
  box('air', '1 5 1', '5 6 5'),
  box('air', '3 1 6', '3 2 6'),
  box('oak_door', '3 1 6'),
  box('ladder[facing=south]', '1 1 1', '1 4 1'),
  box('lantern', '5 1 3'),
  box('torch', '5 5 3'),
];

function flaws(changes, groundAt = () => -1) {
  const design = drawBlueprint({ origin: point('0 0 0'), shapes: [...HOUSE, ...changes] });
  const seen = new Structure(siteBoxOf(design.box));
  const [dirt, air] = ['dirt', 'air'].map((id) => seen.numberOf({ id: `minecraft:${id}`, properties: {} }));
  seen.cells.forEach(
    (_, index) => (seen.cells[index] = seen.pointOf(index).y <= groundAt(seen.pointOf(index)) ? dirt : air),
  );
  return Object.fromEntries(
    inspectDesign(design, seen).map(({ kind, count, at }) => [kind, [count, Object.values(at[0]).join(' ')]]),
  );
}

const stairs = [
  box('oak_planks', '1 1 1', '1 4 1'),
  ...[1, 2, 3, 4].map((y) => box('oak_stairs[facing=east]', `${y + 1} ${y} 1`)),
];

describe('an inspection', () => {
  it.each([
    ['a sound house', []],
    ['a skylight', [box('glass', '3 7 3')]],
    ['a flue over a fire', [box('air', '3 7 3'), box('campfire', '3 5 3')]],
    ['a hatch over the ladder', [box('oak_trapdoor', '1 4 1')]],
    ['stairs with headroom', [...stairs, box('air', '2 4 1', '4 4 1')]],
    [
      'carpet in place of light',
      [
        box('red_carpet', '1 5 2', '5 5 5'),
        box('red_carpet', '2 5 1', '5 5 1'),
        box('air', '5 1 3'),
        box('glowstone', '3 0 3'),
      ],
    ],
    [
      'a flower bed and a field',
      [box('dirt', '8 0 0'), box('poppy', '8 1 0'), box('farmland', '8 0 1'), box('wheat', '8 1 1')],
    ],
  ])('finds nothing in %s', (_, changes) => expect(flaws(changes)).toEqual({}));

  it.each([
    ['no door', [box('oak_planks', '3 1 6', '3 2 6')], { closed_room: [2, expect.any(String)] }],
    ['no way to the loft', [box('air', '1 1 1', '1 3 1')], { closed_room: [1, expect.stringMatching(/ 5 /)] }],
    ['stairs with no headroom', [...stairs, box('air', '4 4 1')], { closed_room: [1, expect.stringMatching(/ 5 /)] }],
    ['a barrel behind the door', [box('barrel', '3 1 5')], { blocked_door: [1, '3 1 6'] }],
    ['a ladder under a ceiling', [box('ladder[facing=south]', '4 1 1', '4 3 1')], { blocked_ladder: [1, '4 3 1'] }],
    ['a hole in the roof', [box('air', '3 7 3')], { roof_hole: [1, '3 7 3'] }],
    ['a missing row of the roof', [box('air', '1 7 3', '5 7 3')], { roof_hole: [1, '3 7 3'] }],
    ['a ceiling of sand', [box('sand', '2 4 2', '3 4 2')], { falls: [2, '2 4 2'] }],
    ['a torch that faces its wall', [box('wall_torch[facing=north]', '3 2 1')], { pops_off: [1, '3 2 1'] }],
    [
      'a torch on a pane',
      [box('glass_pane', '3 2 0'), box('wall_torch[facing=south]', '3 2 1')],
      { pops_off: [1, '3 2 1'] },
    ],
    ['a flower on planks', [box('poppy', '2 1 2')], { pops_off: [1, '2 1 2'] }],
    ['no lamp', [box('air', '5 1 3'), box('air', '5 5 3')], { dark_floor: [48, '2 1 1'] }],
  ])('names the place of %s', (_, changes, expected) => expect(flaws(changes)).toMatchObject(expected));

  it('finds the side of a floor that hangs over a slope', () => {
    expect(flaws([], ({ x }) => (x < 5 ? -1 : -4))).toEqual({ overhang: [14, '5 0 0'] });
  });

  it('finds a door that opens on a drop', () => {
    expect(flaws([], ({ z }) => (z < 7 ? -1 : -5))).toEqual({ closed_room: [2, expect.any(String)] });
  });

  it('takes a yard for no hole in a roof', () => {
    expect(flaws([box('air', '2 4 2', '4 7 4')])).not.toHaveProperty('roof_hole');
  });
});
