import { expect, it } from 'vitest';
import { errandsFor, excessOf, inputsOf, sumOf, transfersFor } from './sharing.ts';

const gather = (item, count, tools) => ({ action: 'gather', item, count, tools });

it('meets every need that the pool can, and makes nothing out of nothing', () => {
  let seed = 24;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const counts = () => Object.fromEntries(['a', 'b', 'c'].map((item) => [item, random(9)]));
  for (let round = 0; round < 300; round++) {
    const [haves, needs] = [0, 1].map(() => [counts(), counts(), counts()]);
    const after = structuredClone(haves);
    for (const { from, to, items } of transfersFor(haves, needs))
      for (const [item, count] of Object.entries(items))
        [after[from][item], after[to][item]] = [after[from][item] - count, after[to][item] + count];
    expect(Math.min(...after.flatMap(Object.values))).toBeGreaterThanOrEqual(0);
    expect(sumOf(needs.map((need, bot) => excessOf(need, after[bot])))).toEqual(excessOf(sumOf(needs), sumOf(haves)));
  }
});

it('asks only for what the steps do not make themselves', () => {
  const steps = [
    { inputs: { oak_planks: 2 }, output: { item: 'stick', count: 4 } },
    { inputs: { stick: 2, iron_ingot: 3 }, output: { item: 'iron_axe', count: 1 }, station: 'crafting_table' },
  ];
  expect(inputsOf(steps, [])).toEqual({ oak_planks: 2, iron_ingot: 3, crafting_table: 1 });
});

it('gives each item to a bot, splits a large amount, and sends nobody without a tool for a little', () => {
  const errands = (...args) => Object.fromEntries(errandsFor(...args));
  expect(errands([gather('oak_log', 10), gather('carrot', 1)], [{}, {}, {}])).toEqual({
    0: { item: 'oak_log', count: 5 },
    1: { item: 'carrot', count: 1 },
    2: { item: 'oak_log', count: 5 },
  });
  expect(
    errands(
      [gather('cobblestone', 8, ['wooden_pickaxe']), gather('raw_iron', 3, ['stone_pickaxe'])],
      [{}, { wooden_pickaxe: 1 }],
    ),
  ).toEqual({
    1: { item: 'cobblestone', count: 8 },
  });
});
