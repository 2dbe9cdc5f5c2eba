import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildBook } from './build-book.ts';
import { lootTable, UnknownLoot } from '../drops/loot-format.ts';
import { dropsOf } from '../drops/loot-table.ts';

const NO_FILES = { table: () => undefined, predicate: () => undefined, modifier: () => undefined };
const item = (name, more) => ({ type: 'minecraft:item', name: `minecraft:${name}`, ...more });
const table = (...entries) => ({ type: 'minecraft:block', pools: [{ rolls: 1, entries }] });
const either = (...children) => table({ type: 'minecraft:alternatives', children });
const drops = (json) => dropsOf(lootTable.parse(json), NO_FILES);

function bookOf(contents) {
  const files = new Map(
    Object.entries(contents).map(([path, json]) => [`data/minecraft/${path}.json`, Buffer.from(JSON.stringify(json))]),
  );
  return buildBook(
    { packs: [{ kind: 'datapack', name: 'pack', files, paths: [...files.keys()] }], warnings: [] },
    '26.3',
  );
}

describe("26.3's loot tables", () => {
  it('gives cobblestone for stone, and stone only to Silk Touch', () => {
    const silk = { predicates: { 'minecraft:enchantments': [{ enchantments: 'minecraft:silk_touch' }] } };
    const { data } = bookOf({
      'predicate/tool/can_silk_touch': { type: 'minecraft:match_tool', predicate: silk },
      'loot_table/blocks/stone': either(
        item('stone', { condition: 'minecraft:tool/can_silk_touch' }),
        item('cobblestone', { condition: { type: 'minecraft:survives_explosion' } }),
      ),
    });
    expect(data.blocks.stone.drops).toEqual([
      { item: 'cobblestone', count: 1 },
      { item: 'stone', count: 1, only: 'silk_touch' },
    ]);
    expect(data.warnings).toEqual([]);
  });

  it('takes ids among terms, and knows the tool predicates without the jar', () => {
    const condition = {
      type: 'minecraft:any_of',
      terms: ['minecraft:tool/can_shear', 'minecraft:tool/can_silk_touch'],
    };
    const sapling = item('oak_sapling', { condition: { type: 'minecraft:table_bonus', chances: [0.05, 0.0625] } });
    expect(drops(either(item('oak_leaves', { condition }), sapling))).toEqual([
      { item: 'oak_sapling', count: 0.05 },
      { item: 'oak_leaves', count: 1, only: 'shears' },
    ]);
  });

  it('takes a modifier as an object, a list or an id, and leaves out the count of a double slab', () => {
    const count = { type: 'minecraft:set_count', count: { type: 'minecraft:uniform', min: 2, max: 5 } };
    const double = { type: 'minecraft:match_block', blocks: 'minecraft:oak_slab', state: { type: 'double' } };
    const modifiers = {
      clay: count,
      melon: [{ type: 'minecraft:explosion_decay' }, count],
      glowstone: 'minecraft:several',
      oak_slab: { ...count, condition: double },
    };
    const { data } = bookOf({
      'item_modifier/several': { type: 'minecraft:sequence', functions: [count] },
      ...Object.fromEntries(
        Object.entries(modifiers).map(([name, modifier]) => [
          `loot_table/blocks/${name}`,
          table(item(name, { modifier })),
        ]),
      ),
    });
    expect(Object.keys(modifiers).map((name) => data.blocks[name].drops[0].count)).toEqual([3.5, 3.5, 3.5, 1]);
  });

  it('reads any table as it reads the same one in the older format', () => {
    const spelled = (rows, isNew) => {
      const kind = (key, name) => ({ [isNew ? 'type' : key]: `minecraft:${name}` });
      const entries = rows.map(({ chance, count }, index) => {
        const condition = { ...kind('condition', 'random_chance'), chance: chance / 10 };
        const modifier = { ...kind('function', 'set_count'), count };
        return item(
          `item${index}`,
          isNew ? { condition, modifier } : { conditions: [condition], functions: [modifier] },
        );
      });
      return either(...entries);
    };
    fc.assert(
      fc.property(fc.array(fc.record({ chance: fc.nat(10), count: fc.nat(9) }), { maxLength: 5 }), (rows) => {
        expect(drops(spelled(rows, true))).toEqual(drops(spelled(rows, false)));
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('a loot table that is not understood', () => {
  it.each([
    ['a key of a later format', table(item('stone', { when: 'minecraft:tool/can_silk_touch' }))],
    ['a predicate that is missing', table(item('stone', { condition: 'minecraft:gone' }))],
    ['a predicate that names itself', table(item('stone', { condition: 'minecraft:loop' }))],
    ['a new kind of condition', table(item('stone', { condition: { type: 'minecraft:moon_phase' } }))],
    ['a modifier with no kind', table(item('stone', { modifier: { kind: 'set_count', count: 9 } }))],
    ['a new kind of number', table(item('stone', { modifier: { type: 'set_count', count: { type: 'score' } } }))],
    ['a new kind of entry', table({ type: 'minecraft:surprise' })],
    ['its pools under another key', { groups: table(item('stone')).pools }],
  ])("is reported, and leaves minecraft-data's drops, if it has %s", (_, json) => {
    const { data, details } = bookOf({ 'loot_table/blocks/stone': json, 'predicate/loop': ['minecraft:loop'] });
    expect(data.blocks.stone.drops[0]).toEqual({ item: 'cobblestone', count: 1 });
    expect(details).toEqual(['Skipped blocks/stone: a loot table that is not understood, so its drops may differ.']);
    expect(data.warnings).toHaveLength(1);
  });

  it('ends in positive counts or in UnknownLoot, whatever its fields hold', () => {
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('tool/can_shear', { type: 'inverted' }, 2));
    fc.assert(
      fc.property(
        fc.dictionary(fc.constantFrom('condition', 'modifier', 'weight', 'value', 'children'), value),
        (more) => {
          const parsed = lootTable.safeParse(table(item('stone', more))).data;
          try {
            expect(parsed ? dropsOf(parsed, NO_FILES).filter(({ count }) => !(count > 0)) : []).toEqual([]);
          } catch (error) {
            if (!(error instanceof UnknownLoot)) throw error;
          }
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});
