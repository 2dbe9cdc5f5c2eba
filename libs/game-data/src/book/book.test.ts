import { plan, RecipeBook } from '@lodewright/crafting';
import fc from 'fast-check';
import protocol from 'minecraft-protocol';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { readGameData } from '../minecraft-data.ts';
import { parseRecipe } from '../recipes/recipe-file.ts';
import { buildBook } from './build-book.ts';
import { HeardRecipes } from './heard-recipes.ts';

function pack(kind, contents) {
  const bytes = (content) => (Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content)));
  const files = new Map(Object.entries(contents).map(([path, content]) => [`data/${path}.json`, bytes(content)]));
  return { kind, name: kind, files, paths: [...files.keys()] };
}
const build = (version, ...packs) => buildBook({ packs, warnings: [] }, version);
const old = build('1.20.1');
const recent = build('1.21.4');
const shapeless = (ingredients, result) => ({ type: 'crafting_shapeless', ingredients, result });

describe('recipe files', () => {
  const torch = {
    kind: 'shaped',
    width: 1,
    height: 2,
    cells: [['#coals'], ['stick', 'mod:rod']],
    output: { item: 'torch', count: 4 },
  };
  const objects = { c: { tag: 'minecraft:coals' }, s: [{ item: 'minecraft:stick' }, { item: 'mod:rod' }] };
  const strings = { c: '#minecraft:coals', s: ['minecraft:stick', 'mod:rod'] };
  const one = (kind, count = 1) => ({ kind, cells: [['a']], output: { item: 'b', count } });

  it.each([
    [
      '1.16 shaped',
      'crafting_shaped',
      { pattern: ['c', 's'], key: objects, result: { item: 'minecraft:torch', count: 4 } },
      torch,
    ],
    [
      '1.20.5 shaped',
      'crafting_shaped',
      { pattern: ['c', 's'], key: objects, result: { id: 'torch', count: 4, components: {} } },
      torch,
    ],
    [
      '1.21.2 padded',
      'crafting_shaped',
      { pattern: ['   ', ' c ', ' s '], key: strings, result: { id: 'torch', count: 4 } },
      torch,
    ],
    ['1.16 shapeless', 'crafting_shapeless', { ingredients: [{ item: 'a' }], result: { item: 'b' } }, one('shapeless')],
    ['26.1 bare result', 'crafting_shapeless', { ingredients: ['a'], result: 'minecraft:b' }, one('shapeless')],
    ['1.16 smelting', 'smelting', { ingredient: { item: 'a' }, result: 'minecraft:b' }, one('smelting')],
    ['1.20.5 blasting', 'blasting', { ingredient: [{ item: 'a' }], result: { id: 'b' } }, one('blasting')],
    ['1.21.2 smoking', 'smoking', { ingredient: 'a', result: { id: 'b' } }, one('smoking')],
    ['campfire', 'campfire_cooking', { ingredient: ['a'], result: 'b' }, one('campfire')],
    ['1.16 stonecutting', 'stonecutting', { ingredient: { item: 'a' }, result: 'b', count: 2 }, one('stonecutting', 2)],
    ['1.21.2 stonecutting', 'stonecutting', { ingredient: 'a', result: { id: 'b', count: 2 } }, one('stonecutting', 2)],
    [
      '1.16 smithing',
      'smithing',
      { base: { item: 'a' }, addition: { item: 'c' }, result: { item: 'b' } },
      { cells: [[], ['a'], ['c']] },
    ],
    [
      '1.20 smithing',
      'smithing_transform',
      { template: { item: 't' }, base: { item: 'a' }, addition: [], result: { item: 'b' } },
      { cells: [['t'], ['a'], []] },
    ],
    [
      '1.21.2 smithing',
      'smithing_transform',
      { base: 'a', result: { id: 'b' } },
      { kind: 'smithing', cells: [[], ['a'], []] },
    ],
    [
      '1.21.2 transmute',
      'crafting_transmute',
      { material: 'c', input: '#a', result: 'b' },
      { kind: 'shapeless', cells: [['#a'], ['c']] },
    ],
    ['26.1 dye', 'crafting_dye', { dye: '#dyes', target: 'a', result: { id: 'b' } }, { cells: [['a'], ['#dyes']] }],
    [
      '26.1 imbue',
      'crafting_imbue',
      { source: 's', material: 'm', result: { id: 'b', count: 8 } },
      { width: 3, cells: [...'mmmmsmmmm'].map((item) => [item]) },
    ],
  ])('reads %s', (_, type, fields, expected) => {
    expect(parseRecipe('r', { type: `minecraft:${type}`, ...fields })).toMatchObject(expected);
  });

  it('gives a whole recipe or a reason, whatever a field holds', () => {
    const sound = { type: 'crafting_shaped', pattern: ['c', 's'], key: strings, result: 'torch' };
    const value = fc.oneof(fc.jsonValue(), fc.array(fc.stringMatching(/^[cs x]{0,4}$/), { maxLength: 4 }));
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(sound)), value, (field, junk) => {
        const recipe = parseRecipe('r', { ...sound, [field]: junk });
        if (typeof recipe === 'string') expect(['broken', 'unknown type']).toContain(recipe);
        else expect(recipe.cells).toHaveLength(recipe.width * recipe.height);
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});

describe('packs', () => {
  it('lays mods and datapacks over the jar, merges nested tags, and counts what it skips', () => {
    const { data, details } = build(
      '1.21.4',
      pack('server', {
        'minecraft/recipe/stick': shapeless(['#wood'], 'stick'),
        'minecraft/recipe/bowl': shapeless(['#round'], 'bowl'),
        'minecraft/recipe/tnt': shapeless(['sand'], 'tnt'),
        'minecraft/recipe/box': { type: 'crafting_transmute', input: ['a', 'b'], material: 'dye', result: 'b' },
        'minecraft/recipe/repair': { type: 'minecraft:crafting_special_repairitem' },
        'minecraft/tags/item/wood': { values: ['oak_planks', '#mod:woods'] },
        'minecraft/tags/item/round': { values: ['egg'] },
      }),
      pack('mod', {
        'mod/tags/items/woods': { values: [{ id: 'mod:teak', required: false }, '#wood'] },
        'mod/recipes/press/plate': { type: 'mod:pressing' },
        'mod/recipes/gear': shapeless([{ tag: 'mod:absent' }], 'mod:gear'),
      }),
      pack('datapack', {
        'minecraft/tags/item/wood': Buffer.from('\ufeff{"values":\r\n["bamboo"]}', 'utf16le'),
        'minecraft/tags/item/round': { replace: true, values: ['snowball'] },
        'minecraft/recipe/tnt': Buffer.from('{broken'),
      }),
    );
    expect(data.recipes.map(({ id, cells }) => [id, cells[0]])).toEqual([
      ['stick', ['oak_planks', 'bamboo', 'mod:teak']],
      ['bowl', ['snowball']],
      ['box', ['a']],
    ]);
    expect(data).toMatchObject({ source: 'jar', warnings: Array(3).fill(expect.stringMatching(/^Skipped 1 /)) });
    expect(details).toContain('Skipped mod:press/plate: a recipe type that is not known.');
  });

  it("takes a mod's drops and tool levels from its loot tables and tags, over minecraft-data's recipes", () => {
    const silk = {
      condition: 'minecraft:match_tool',
      predicate: { enchantments: [{ enchantment: 'minecraft:silk_touch' }] },
    };
    const item = (name, more) => ({ type: 'minecraft:item', name, ...more });
    const children = [
      item('mod:ruby_ore', { conditions: [silk] }),
      item('mod:star', { conditions: [{ condition: 'table_bonus', chances: [0.1, 1] }] }),
      item('mod:ruby', {
        functions: [{ function: 'minecraft:set_count', count: { type: 'uniform', min: 1, max: 3 } }],
      }),
    ];
    const { data } = build(
      '1.21.4',
      pack('mod', {
        'mod/loot_table/blocks/ruby_ore': {
          pools: [{ rolls: 1, entries: [{ type: 'minecraft:alternatives', children }] }],
        },
        'mod/loot_table/entities/moth': {
          pools: [{ rolls: 2, entries: [item('string'), { type: 'empty', weight: 3 }] }],
        },
        'minecraft/tags/block/mineable/pickaxe': { values: ['mod:ruby_ore'] },
        'minecraft/tags/block/needs_iron_tool': { values: ['mod:ruby_ore'] },
        'mod/recipe/ring': shapeless(['mod:ruby', '#planks'], 'mod:ring'),
      }),
    );
    expect(data.blocks['mod:ruby_ore']).toEqual({
      drops: [
        { item: 'mod:star', count: 0.1 },
        { item: 'mod:ruby', count: 1.8 },
        { item: 'mod:ruby_ore', count: 1, only: 'silk_touch' },
      ],
      toolClass: 'pickaxe',
      tools: ['iron_pickaxe', 'diamond_pickaxe', 'netherite_pickaxe'],
    });
    expect(data.mobs['mod:moth']).toEqual([{ item: 'string', count: 0.5 }]);
    expect(
      plan(new RecipeBook(JSON.parse(JSON.stringify(data))), { item: 'mod:ring', have: { birch_log: 1 } }).gather,
    ).toMatchObject([{ item: 'mod:ruby', blocks: ['mod:ruby_ore'], tool: 'iron_pickaxe', findable: true }]);
  });

  it("knows the game's tools and fuels without any pack", () => {
    const { blocks, fuels } = recent.data;
    expect(blocks.iron_ore).toMatchObject({
      toolClass: 'pickaxe',
      tools: ['stone_pickaxe', 'iron_pickaxe', 'diamond_pickaxe', 'netherite_pickaxe'],
    });
    expect(blocks.oak_log).toEqual({ toolClass: 'axe', drops: [{ item: 'oak_log', count: 1 }] });
    expect([fuels.coal, fuels.birch_planks, fuels.crimson_planks]).toEqual([8, 1.5, undefined]);
  });
});

describe('packets', () => {
  const parse = (version, bytes) =>
    protocol.createDeserializer({ state: 'play', version, isServer: false }).parsePacketBuffer(bytes).data.params;
  const overTheWire = (version, name, params) =>
    parse(
      version,
      protocol.createSerializer({ state: 'play', version, isServer: true }).createPacketBuffer({ name, params }),
    );

  const captured = new HeardRecipes();
  for (const name of ['declare_recipes', 'tags']) {
    const path = createRequire(import.meta.url).resolve(
      `minecraft-packets/minecraft-packets/data/pc/1.20.1/from-server/${name}/1.raw`,
    );
    captured.hear(name, parse('1.20.1', readFileSync(path)), '1.20.1');
  }
  const real = captured.over(old);

  it("reads a vanilla server's whole book", () => {
    expect(real).toMatchObject({ source: 'packets', warnings: [] });
    const { width, height, cells } = real.recipes.find(({ id }) => id === 'iron_axe');
    expect([width, height, cells.map(String)]).toEqual([
      2,
      3,
      ['iron_ingot', 'iron_ingot', 'iron_ingot', 'stick', '', 'stick'],
    ]);
  });

  it('agrees with the fallback, recipe for recipe', () => {
    // Only shaped recipes must be grouped alike. Dyeing a shulker box is code in this version, and so in no packet.
    const lines = ({ recipes }) =>
      new Set(
        recipes
          .filter(({ kind, id }) => !['blasting', 'smoking', 'campfire'].includes(kind) && !id.endsWith('_shulker_box'))
          .flatMap(({ kind, cells, output }) => {
            const sorted = cells.map((cell) => cell.toSorted().join('|'));
            const choose = (all, cell) => all.flatMap((chosen) => cell.map((item) => [...chosen, item].sort()));
            const inputs = kind === 'shaped' ? [sorted] : cells.reduce(choose, [[]]);
            return inputs.map((input) => `${kind} ${output.count} ${output.item}: ${input}`);
          }),
      );
    const [theirs, ours] = [lines(real), lines(old.data)];
    expect({
      lacking: [...theirs].filter((line) => !ours.has(line)),
      invented: [...ours].filter((line) => !theirs.has(line)),
    }).toEqual({ lacking: [], invented: [] });
  });

  it('is not blinded by an empty packet, and leaves a jar alone', () => {
    const heard = new HeardRecipes();
    heard.hear('declare_recipes', { recipes: [] }, '1.20.1');
    heard.hear('recipe_book_add', { entries: [], replace: true }, '1.21.4');
    expect(heard.over(old)).toBe(old.data);
    expect(captured.over({ ...old, data: { ...old.data, source: 'jar' } }).source).toBe('jar');
  });

  it.each(['1.21.4', '26.1'])('adds the unlocked recipes of %s to the fallback', (version) => {
    const ids = Object.fromEntries(readGameData(version, 'items').map(({ name, id }) => [name, id]));
    const item = (name) => ({ type: 'item', data: ids[name] ?? 99_999 });
    const stack = (name, itemCount) => ({
      type: 'item_stack',
      data: {
        itemId: ids[name],
        itemCount,
        addedComponentCount: 0,
        removedComponentCount: 0,
        components: [],
        removeComponents: [],
      },
    });
    const displays = [
      [
        'crafting_shaped',
        {
          width: 1,
          height: 2,
          ingredients: [{ type: 'tag', data: 'sky:soft' }, item('string')],
          result: stack('elytra', 1),
        },
      ],
      ['crafting_shapeless', { ingredients: [item('modded')], result: stack('dirt', 1) }],
      [
        'furnace',
        {
          ingredient: item('rotten_flesh'),
          fuel: { type: 'any_fuel' },
          result: stack('leather', 1),
          duration: 200,
          experience: 0,
        },
      ],
    ];
    const entries = displays.map(([type, data], displayId) => ({
      recipe: {
        displayId,
        display: { type, data: { ...data, craftingStation: item('furnace') } },
        group: 0,
        category: 'crafting_misc',
      },
      flags: {},
    }));
    const heard = new HeardRecipes();
    for (const [name, params] of Object.entries({
      recipe_book_add: { entries, replace: true },
      declare_recipes: {
        recipes: [],
        stoneCutterRecipes: [{ input: { ids: [ids.obsidian] }, slotDisplay: stack('flint', 3) }],
      },
      tags: { tags: [{ tagType: 'minecraft:item', tags: [{ tagName: 'sky:soft', entries: [ids.feather] }] }] },
    })) {
      heard.hear(name, overTheWire(version, name, params), version);
    }
    const book = new RecipeBook(heard.over(recent));
    const have = { feather: 1, string: 1, rotten_flesh: 1, obsidian: 1, oak_log: 1 };
    expect(
      ['elytra', 'leather', 'flint', 'stick'].map((name) => plan(book, { item: name, have }).steps.at(-1).kind),
    ).toEqual(['shaped', 'smelting', 'stonecutting', 'shaped']);
    expect(book.data.warnings[0]).toMatch(/^Skipped 1 /);
  });
});
