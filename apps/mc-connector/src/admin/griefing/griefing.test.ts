import { parseBlockState, parseSnbt, Structure } from '@lodewright/minecraft';
import { expect, it } from 'vitest';
import { differencesOf } from './differences.ts';
import { restorationOf } from './restoration.ts';
import { suspectsAmong } from './suspects.ts';

/** A row of blocks along x. */
function saved(...row) {
  const blocks = new Structure({ min: { x: 0, y: 0, z: 0 }, max: { x: row.length - 1, y: 0, z: 0 } });
  const blockEntities = new Map();
  row.map(parseBlockState).forEach(({ data, ...state }, index) => {
    blocks.cells[index] = blocks.numberOf(state);
    if (data) blockEntities.set(index, { data: data.entries.set('id', parseSnbt(`"${state.id}"`)) && data });
  });
  return { blocks, blockEntities };
}
const changed = (before, after) => differencesOf(saved(...before), saved(...after)).changes.length;
const holding = (block, count) => `${block}{Items:[{id:"minecraft:diamond",count:${count}}]}`;

it.each([
  ['wheat[age=1]', 'wheat[age=7]'],
  ['dirt', 'grass_block'],
  ['air', 'snow'],
  ['water[level=0]', 'ice'],
  ['air', 'water[level=3]'],
  ['water[level=0]', 'kelp'],
  ['air', 'sugar_cane'],
  ['oak_leaves[persistent=false]', 'air'],
  ['copper_block', 'exposed_copper'],
  ['small_amethyst_bud[facing=up]', 'amethyst_cluster[facing=up]'],
  ['oak_door[open=false,facing=east]', 'oak_door[open=true,facing=east]'],
  ['cave_air', 'air'],
])('leaves out %s becoming %s', (before, after) => {
  expect(changed([before], [after])).toBe(0);
});

it.each([
  ['oak_planks', 'air'],
  ['oak_planks', 'fire'],
  ['glass', 'water[level=0]'],
  ['air', 'lava[level=0]'],
  ['air', 'oak_log'],
  ['oak_log', 'air'],
  ['oak_leaves[persistent=true]', 'air'],
  ['wheat[age=7]', 'air'],
  ['sugar_cane', 'air'],
  ['oak_stairs[facing=east]', 'oak_stairs[facing=west]'],
])('counts %s becoming %s', (before, after) => {
  expect(changed([before], [after])).toBe(1);
});

it('leaves out a tree that has grown, and not a log that has replaced a wall', () => {
  expect(changed(['oak_sapling', 'air', 'air', 'glass'], ['oak_log', 'oak_log', 'oak_leaves', 'oak_log'])).toBe(1);
});

it('tells what has left the containers from what was moved, or used up by a machine', () => {
  const before = saved(holding('chest', 60), holding('barrel', 1), holding('furnace', 9), holding('hopper', 2));
  const { taken, containers } = differencesOf(
    before,
    saved(holding('chest', 10), holding('barrel', 21), holding('furnace', 1), 'air'),
  );
  expect([...taken]).toEqual([['minecraft:diamond', 32]]);
  expect(containers.map(({ x, taken }) => [x, taken.get('minecraft:diamond')])).toEqual([
    [0, 50],
    [3, 2],
  ]);
});

it('puts first who was there and mined it, and names a miner elsewhere only when nobody there fits', () => {
  const visit = { first: '2026-01-01T10:00:00.000Z', last: '2026-01-01T11:00:00.000Z', seconds: 3_600 };
  const trail = (name, mined, more) => ({
    player: { name },
    risen: new Map([['mined:glass', mined]]),
    gained: new Map(),
    ...more,
  });
  const damage = { broken: new Map([['minecraft:glass', 10]]), placed: new Map(), taken: new Map() };
  const [owner, miner, griefer] = [
    trail('Owner', 0, { visit }),
    trail('Miner', 900),
    trail('Bob', 10, { loggedOutThere: true }),
  ];
  expect(suspectsAmong([owner, miner, griefer, trail('Idle', 0)], damage)).toEqual([
    {
      player: 'Bob',
      why: 'Logged out there. Since the snapshot, anywhere in the world: Mined 10 glass (10 broken here).',
    },
    { player: 'Owner', why: expect.stringContaining('for 60 minutes') },
  ]);
  expect(suspectsAmong([owner, miner], damage)[0]).toEqual({
    player: 'Miner',
    why: expect.stringContaining('not seen there'),
  });
});

it('restores what people did and the land, and leaves growth, doors and machines as they are', () => {
  const sword = (more) => `chest{Items:[{id:"minecraft:iron_sword"${more}}]}`;
  const rows = [
    ['oak_planks', 'fire', true],
    ['air', 'lava[level=2]', true],
    [holding('chest', 9), holding('chest', 4), true],
    [sword(''), sword(',components:{a:1}'), true],
    ['oak_sign{front_text:"a"}', 'oak_sign{front_text:"b"}', true],
    ['wheat[age=1]', 'wheat[age=7]', false],
    ['oak_door[open=false]', 'oak_door[open=true]', false],
    ['copper_block', 'exposed_copper', false],
    [holding('furnace', 9), holding('furnace', 1), false],
    ['chest{LootTable:"a"}', holding('chest', 1), false],
  ];
  const [before, after] = [0, 1].map((side) => saved(...rows.map((row) => row[side])));
  const { cells, refilled, copied } = restorationOf(before, after, true);
  expect(rows.map((_, index) => cells.has(index))).toEqual(rows.map((row) => row[2]));
  expect([refilled.has(2), refilled.has(3), [...copied]]).toEqual([true, false, [['minecraft:diamond', 5]]]);
  expect(restorationOf(saved(holding('chest', 9)), saved('air'), false).cells.get(0).state.data).toBeUndefined();
});
