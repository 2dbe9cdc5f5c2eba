import fc from 'fast-check';
import { expect, it } from 'vitest';
import { resolveBlockEdit } from '../commands/block-edits.ts';
import { stanceAfter } from '../commands/coordinates.ts';
import { parseCommand } from '../commands/parse-command.ts';
import { mayReachArea } from '../gate/saved-area.ts';
import { BlueprintError, parseBlockState, printBlockState } from './block-state.ts';
import { expandBlueprint, drawBlueprint } from './blueprint.ts';
import { addPoints, printPoint, splitBox, volumeOf } from './box.ts';
import { mergeFills } from './merge.ts';
import { rotateState } from './rotation.ts';
import { supportOf } from './supports.ts';

const origin = { x: -3, y: 60, z: 7 };
const palette = {
  a: 'stone',
  b: 'glass_pane',
  c: 'sand',
  d: 'oak_door',
  t: 'wall_torch[facing=east]',
  w: 'water',
  x: 'chest{a:1}',
  y: 'dirt',
};
const key = fc.constantFrom(...'aaaaaayybcdtwx.. ');
const coordinate = fc.integer({ min: -4, max: 6 });
const point = fc.record({ x: coordinate, y: coordinate, z: coordinate });
const blueprints = fc.record({
  rotation: fc.constantFrom(0, 90, 180, 270),
  layers: fc.array(fc.array(fc.string({ unit: key, maxLength: 7 }), { maxLength: 6 }), { maxLength: 5 }),
  shapes: fc.array(
    fc.record({
      shape: fc.constantFrom('box', 'walls', 'cylinder', 'sphere', 'dome', 'pyramid', 'line'),
      from: point,
      to: point,
      block: fc.constantFrom(...'abcy.'),
      hollow: fc.boolean(),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

it('merges any blueprint into fills within the limit that leave exactly its blocks, supports first', () => {
  const check = (drawn, limit) => {
    const blueprint = { origin, palette, ...drawn };
    const world = new Map();
    mergeFills(drawBlueprint(blueprint), limit).forEach(({ box, block }, turn) => {
      expect(volumeOf(box)).toBeLessThanOrEqual(limit);
      for (const { min } of splitBox(box, 1)) world.set(printPoint(min), { text: printBlockState(block), turn });
    });
    const wanted = expandBlueprint(blueprint);
    expect([...world].map(([at, { text }]) => `${at} ${text}`).sort()).toEqual(
      wanted.map((placed) => `${printPoint(placed)} ${printBlockState(placed.block)}`).sort(),
    );
    const early = wanted.filter((placed) => {
      const support = supportOf(placed.block) && world.get(printPoint(addPoints(placed, supportOf(placed.block))));
      return support && support.turn > world.get(printPoint(placed)).turn;
    });
    // Two blocks that hang on each other have no right order, and these palettes make no such pair.
    expect(early).toEqual([]);
  };
  fc.assert(fc.property(blueprints, fc.integer({ min: 1, max: 400 }), check), { seed: 1, numRuns: 200 });
});

it('lays rows from north to south, turns them clockwise, and completes a door', () => {
  const blocks = expandBlueprint({
    origin,
    rotation: 90,
    palette: { ...palette, d: 'oak_door[facing=north]' },
    layers: [['a', ' d']],
  });
  expect(blocks.map((placed) => `${printPoint(placed)} ${printBlockState(placed.block)}`)).toEqual([
    '-3 60 7 minecraft:stone',
    '-4 60 8 minecraft:oak_door[facing=east]',
    '-4 61 8 minecraft:oak_door[facing=east,half=upper]',
  ]);
});

it.each([
  ['oak_log[axis=x]', 'oak_log[axis=z]'],
  ['rail[shape=north_east]', 'rail[shape=south_east]'],
  ['oak_sign[rotation=14]', 'oak_sign[rotation=2]'],
  ['oak_fence[north=true,west=false]', 'oak_fence[east=true,north=false]'],
])('turns %s into %s', (from, to) => {
  expect(printBlockState(rotateState(parseBlockState(from), 90))).toBe(`minecraft:${to}`);
});

it('reads any text as a block that prints and reads back alike, or says what is wrong', () => {
  const text = fc.string({ unit: fc.constantFrom('stone', 'A', ':', '[', ']', 'a=b', ',', '{', '}', 'k:1', ' ', '"') });
  const check = (given) => {
    let state;
    try {
      state = parseBlockState(given);
    } catch (error) {
      return void expect(error).toBeInstanceOf(BlueprintError);
    }
    expect(parseBlockState(printBlockState(state))).toEqual(state);
  };
  fc.assert(fc.property(text, check), { seed: 1, numRuns: 500 });
});

it.each([
  ['execute positioned 1 2 -3 run fill ~ ~ ~ ~-2 ~1 ~ stone', 'fill 1 2 -3 -1 3 -3 stone'],
  ['execute positioned 0 0 0 rotated 90 0 run setblock ^1 ^ ^5 stone', 'setblock -5 0 1 stone'],
  ['execute positioned 80 5 80 in the_nether run setblock ~ ~ ~ stone', 'setblock 10 5 10 stone'],
  ['setblock ~ ~ ~ stone', undefined],
])('resolves %s', (command, resolved) => {
  const links = parseCommand(command);
  const stance = links[0].steps.reduce((from, step) => stanceAfter(step, from), { dimension: 'minecraft:overworld' });
  expect(resolveBlockEdit(links.at(-1), stance)?.command).toBe(resolved);
});

it.each([
  ['tp Steve 12000010 70 -11999990', true],
  ['summon tnt 0 0 0 {Pos:[1.2e7d,0d,-1.2e7d]}', true],
  ['execute positioned ~6000000 ~ ~-6000000 run forceload add ~6000000 ~-6000000', true],
  ['execute in the_nether positioned 1500000 0 -1500000 in overworld run forceload add ~ ~', true],
  ['worldborder set 12000000', false],
  ['tp Steve ~5000 ~ ~', false],
])('judges whether %s may reach the saved area', (command, reaches) => {
  const area = { min: { x: 12e6, y: 0, z: -12e6 }, max: { x: 12e6 + 1535, y: 0, z: -12e6 + 1535 } };
  expect(mayReachArea(command, [], area)).toBe(reaches);
});
