import { expect, it } from 'vitest';
import { findRegistry, searchIds } from './search.ts';

const IDS = ['crafter', 'deepslate_diamond_ore', 'diamond', 'diamond_sword', 'iron_sword'].map(
  (id) => `minecraft:${id}`,
);

it.each([
  ['Diamond', ['diamond', 'deepslate_diamond_ore', 'diamond_sword']],
  ['sword diamond', ['diamond_sword']],
  ['deep*ore|iron', ['deepslate_diamond_ore', 'iron_sword']],
  ['^iron.*sword$', ['iron_sword']],
  ['craft', ['crafter']],
  ['minecraft:iron', ['iron_sword']],
  [`${'(a*)+'.repeat(39)}b`, []],
])('filters by %s', (filter, expected) => {
  expect(searchIds(IDS, filter)).toEqual(expected.map((id) => `minecraft:${id}`));
});

it('finds a registry by its everyday name', () => {
  const registries = ['item', 'entity_type', 'worldgen/biome'];
  expect(['minecraft:item', 'Entities', 'biomes', 'toString'].map((name) => findRegistry(name, registries))).toEqual([
    ...registries,
    undefined,
  ]);
});
