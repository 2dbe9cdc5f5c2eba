import { RecipeBook } from '@lodewright/crafting';
import { getRecipes, planCraft } from '@lodewright/tools';
import { expect, it } from 'vitest';
import { GameData } from '../data/game-data.ts';
import { getRecipesAnswer, planCraftAnswer } from './answers.ts';
import { Recipes } from './recipes.ts';

const newRecipes = () =>
  new Recipes(
    new GameData({ settings: {}, onChange() {} }, { get: async () => '1.20.1', onChange() {} }, { onConnect() {} }),
  );
const book = new RecipeBook(await newRecipes().book());

it('keeps its book until a packet brings recipes, and outlives a packet that it cannot read', async () => {
  const recipes = newRecipes();
  const first = await recipes.book();
  recipes.heard('declare_recipes', { recipes: 7 }, '1.20.1');
  expect(await recipes.book()).toBe(first);
  const data = { ingredients: [[{ itemId: 1 }]], result: { itemId: 2, itemCount: 3 } };
  recipes.heard(
    'declare_recipes',
    { recipes: [{ type: 'minecraft:crafting_shapeless', recipeId: 'plugin:rock', data }] },
    '1.20.1',
  );
  expect([first.source, (await recipes.book()).recipes]).toEqual([
    'minecraft-data',
    [{ id: 'plugin:rock', kind: 'shapeless', cells: [['stone']], output: { item: 'granite', count: 3 } }],
  ]);
});

it('answers plan_craft with whole ids and the chests that help', () => {
  const chests = [{ name: 'shed', items: { 'minecraft:coal': 5 } }];
  expect(
    planCraft.output.parse(planCraftAnswer(book, { item: 'torch', have: { 'minecraft:stick': 1 }, chests })),
  ).toMatchObject({
    craftable: false,
    gather: [{ item: 'minecraft:coal', count: 1, tool: 'minecraft:wooden_pickaxe' }],
    steps: [{ recipe: 'minecraft:torch', inputs: { 'minecraft:coal': 1, 'minecraft:stick': 1 } }],
    fromChests: [{ chest: 'shed', item: 'minecraft:coal', count: 1 }],
  });
});

it('answers get_recipes with grids, sources and uses', () => {
  expect(getRecipes.output.parse(getRecipesAnswer(book, 'Iron Axe')).recipes).toMatchObject([
    {
      grid: [
        [0, 0],
        [0, 1],
        [null, 1],
      ],
      ingredients: [{ count: 3, anyOf: ['minecraft:iron_ingot'] }, { count: 2 }],
    },
  ]);
  const { droppedBy, usedIn } = getRecipesAnswer(book, 'diamond');
  expect(droppedBy[0]).toMatchObject({ id: 'minecraft:diamond_ore', tool: 'minecraft:iron_pickaxe' });
  expect(usedIn).toContain('minecraft:jukebox');
});

it("offers real names for an unknown item, and does not repeat the caller's text", () => {
  expect(() => getRecipesAnswer(book, 'torhc')).toThrow(/^There is no such item. The nearest names are torch, /);
});
