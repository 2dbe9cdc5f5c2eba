import { expect, test } from 'vitest';
import { Version } from '../game/version.ts';
import { VERSIONS } from '../testing/playground.ts';
import { craftingRecipe } from './recipe-book.ts';

test.each(VERSIONS)('every recipe that minecraft-data lists for %s is accepted', (name) => {
  const version = new Version(name);
  const nameOf = (id) => (id ? version.data.items[id].name : undefined);
  const wrong = Object.values(version.data.recipes)
    .flat()
    .filter(({ result }) => result.count > 0)
    .filter(({ inShape, ingredients, result }) => {
      const grid = { cells: (inShape?.flat() ?? ingredients).map(nameOf), width: inShape?.[0].length ?? 3 };
      const found = craftingRecipe(version, grid);
      return found?.result !== nameOf(result.id) || found.count !== result.count;
    });
  expect(wrong.map(({ result }) => nameOf(result.id))).toEqual([]);
});

test('tags mix, shapes mirror, and a recipe that changed is gone', () => {
  const version = new Version('1.21.11');
  const make = (width, ...cells) =>
    craftingRecipe(version, { cells: cells.map((cell) => cell || undefined), width })?.result;
  expect(make(1, 'pale_oak_planks', 'birch_planks')).toBe('stick');
  expect(make(1, 'stripped_pale_oak_wood')).toBe('pale_oak_planks');
  expect(make(2, 'blackstone', 'cobblestone', 'stick', 'cobblestone', 'stick', '')).toBe('stone_axe');
  expect(make(2, 'stick', '', 'stick', 'cobblestone', 'cobblestone', 'cobblestone')).toBeUndefined();
  expect(make(3, 'string', 'string', '', 'string', 'slime_ball', '', '', '', 'string')).toBeUndefined();
});
