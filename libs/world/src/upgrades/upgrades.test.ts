import { readGameData, savedDataVersionOf } from '@lodewright/game-data';
import { parseBlockState, parseSnbt, printBlockState, printSnbt, Structure, toPlainValue } from '@lodewright/minecraft';
import fc from 'fast-check';
import { Schematic } from 'nucleation';
import { expect, it } from 'vitest';
import { Blocks } from '../blocks/block-states.ts';
import { Losses } from './losses.ts';
import { upgradeStructure } from './upgrade-structure.ts';

const ZERO = { x: 0, y: 0, z: 0 };
const targets = Object.fromEntries(
  ['1.20.1', '1.21.4', '1.21.11'].map((version) => {
    const ids = (file) => new Set(readGameData(version, file).map(({ name }) => `minecraft:${name}`));
    const blocks = new Blocks(readGameData(version, 'blocks'));
    return [
      version,
      { dataVersion: savedDataVersionOf(version), blocks, items: ids('items'), enchantments: ids('enchantments') },
    ];
  }),
);

function upgraded(block, from, version, entities = []) {
  const [saved, losses] = [new Structure({ min: ZERO, max: ZERO }), new Losses()];
  saved.set(ZERO, typeof block === 'string' ? parseBlockState(block) : block);
  saved.entities = entities.map(([id, snbt]) => ({ id: `minecraft:${id}`, at: ZERO, data: parseSnbt(snbt) }));
  const structure = upgradeStructure(saved, from, targets[version], losses);
  const state = structure.at(ZERO);
  return {
    text: printBlockState(state).replaceAll('minecraft:', ''),
    data: state.data && toPlainValue(state.data),
    entities: structure.entities,
    losses: losses.all,
  };
}

it.each([
  ['cauldron[level=2]', 2586, '1.20.1', 'water_cauldron[level=2]'],
  ['cauldron[level=0]', 2586, '1.20.1', 'cauldron'],
  ['cobblestone_wall[east=true,north=false,up=true]', 1976, '1.21.4', 'cobblestone_wall[east=low,north=none,up=true]'],
  ['stone_slab[type=top]', 1631, '1.21.4', 'smooth_stone_slab[type=top]'],
  ['stone_slab[type=top]', 1976, '1.21.4', 'stone_slab[type=top]'],
  ['wall_sign[facing=east]', 1631, '1.20.1', 'oak_wall_sign[facing=east]'],
  ['grass', 2586, '1.21.4', 'short_grass'],
  ['short_grass', 4189, '1.20.1', 'grass'],
  ['chain[axis=x]', 4189, '1.21.11', 'iron_chain[axis=x]'],
  ['chest{Items:[],TransferCooldown:0}', 2586, '1.21.4', 'chest'],
])('makes %s of data version %i fit %s', (block, from, version, expected) => {
  expect(upgraded(block, from, version).text).toBe(expected);
});

const item = (id, tag) => `{Items:[{Slot:2b,id:"minecraft:${id}",Count:3b,tag:${tag}}]}`;
const OWNER = '{Id:[I;1,2,3,4],Name:"Notch",Properties:{textures:[{Value:"abc",Signature:"def"}]}}';
const PATTERNS = `[${'b bl br tl tr bs ts ls rs cs ms drs dls ss cr sc bt tt bts tts ld rd lud rud mc mr vh hh vhr hhb bo cbo gra gru bri glb cre sku flo moj pig'
  .split(' ')
  .map((code, index) => `{Pattern:"${code}",Color:${index % 16}}`)}]`;

// Nucleation has a converter of its own, modelled on the game's.
it.each([
  [
    'chest',
    item(
      'diamond_sword',
      `{Damage:4,RepairCost:1,Unbreakable:1b,Enchantments:[{id:"minecraft:sweeping",lvl:2s}],mine:{a:1}}`,
    ),
  ],
  ['chest', item('enchanted_book', '{StoredEnchantments:[{id:"minecraft:mending",lvl:1s}],CustomModelData:7}')],
  ['chest', item('leather_boots', '{display:{color:255},Trim:{material:"minecraft:gold",pattern:"minecraft:rib"}}')],
  ['chest', item('potion', '{Potion:"minecraft:healing",CustomPotionColor:5}')],
  ['chest', item('player_head', `{SkullOwner:${OWNER}}`)],
  ['chest', item('shield', `{BlockEntityTag:{Base:3,Patterns:${PATTERNS}}}`)],
  ['chest', item('red_shulker_box', `{BlockEntityTag:${item('scute', '{Damage:1}')}}`)],
  ['chest', item('firework_rocket', '{Fireworks:{Flight:2b,Explosions:[{Type:2b,Colors:[I;1,2],Trail:1b}]}}')],
  ['chest', item('writable_book', '{pages:["one\ntwo"]}')],
  ['banner', `{Patterns:${PATTERNS}}`],
  ['skull', `{SkullOwner:${OWNER}}`],
])("converts a %s as another tool's converter does: %#", (type, snbt) => {
  const block = { chest: 'chest', banner: 'red_banner', skull: 'player_head' }[type];
  for (const version of ['1.21.4', '1.21.11']) {
    const theirs = Schematic.create('any');
    theirs.setBlock(0, 0, 0, `minecraft:${block}`);
    theirs.setBlockEntity(0, 0, 0, `minecraft:${type}`, snbt);
    theirs.convertToDataVersion(targets[version].dataVersion, 3465);
    const { data, losses } = upgraded(block + snbt, 3465, version);
    expect([data, losses]).toEqual([toPlainValue(parseSnbt(theirs.getBlockEntitySnbt(0, 0, 0))), []]);
  }
});

it("gives a sign two sides, and its text the server's form", () => {
  const old = `oak_sign{Text1:'{"text":"Inn","bold":true,"extra":["a",{"text":"b"}]}',Text2:'"x"',Text3:"plain",Text4:"null",Color:"red",GlowingText:1b}`;
  expect(upgraded(old, 3120, '1.20.1').data).toEqual({
    front_text: {
      messages: ['{"text":"Inn","bold":true,"extra":["a",{"text":"b"}]}', '"x"', '"plain"', '""'],
      color: 'red',
      has_glowing_text: 1,
    },
  });
  expect(upgraded(old, 3120, '1.21.11').data.front_text.messages).toEqual([
    { text: 'Inn', bold: 1, extra: ['a', 'b'] },
    'x',
    'plain',
    '',
  ]);
  expect(
    upgraded('oak_sign{back_text:{messages:["{a}",{text:"b",italic:0b}]}}', 4440, '1.21.4').data.back_text.messages,
  ).toEqual(['"{a}"', '{"text":"b","italic":false}']);
});

it('keeps the words of a sign whose click it takes, and says so', () => {
  const sign = `oak_sign{front_text:{messages:['{"text":"Shop","clickEvent":{"action":"run_command","value":"/op a"}}']}}`;
  expect(upgraded(sign, 3465, '1.20.1')).toMatchObject({
    data: { front_text: { messages: ['"Shop"'] } },
    losses: [{ why: expect.stringContaining('click') }],
  });
});

it('names and enchants the items of 1.12, and lists one that the server lacks', () => {
  const items =
    '{Slot:0b,id:"minecraft:wool",Damage:14s,Count:2b},{Slot:1b,id:276s,Damage:9s,Count:1b,tag:{ench:[{id:16s,lvl:5s}],display:{Name:"[Old]"}}},{id:"x:gem",Count:9b}';
  expect(upgraded(`chest{Items:[${items}]}`, 1343, '1.21.11')).toMatchObject({
    data: {
      Items: [
        { id: 'minecraft:red_wool', count: 2 },
        {
          id: 'minecraft:diamond_sword',
          components: {
            'minecraft:damage': 9,
            'minecraft:custom_name': '[Old]',
            'minecraft:enchantments': { 'minecraft:sharpness': 5 },
          },
        },
      ],
    },
    losses: [{ id: 'x:gem', count: 9 }],
  });
});

it('takes items back to an older server, and lists what that cannot hold', () => {
  const sword =
    'chest{Items:[{Slot:0b,id:"minecraft:iron_sword",count:1,components:{custom_name:"Ed",enchantments:{sharpness:2,density:1},rarity:"epic"}}]}';
  expect(upgraded(sword, 4440, '1.20.1')).toMatchObject({
    data: {
      Items: [{ Count: 1, tag: { display: { Name: '"Ed"' }, Enchantments: [{ id: 'minecraft:sharpness', lvl: 2 }] } }],
    },
    losses: [{ detail: 'minecraft:density' }, { detail: 'minecraft:rarity' }],
  });
});

it('dresses an armour stand, renames a painting, and lists a mob', () => {
  const { entities, losses } = upgraded('air', 2586, '1.21.11', [
    ['armor_stand', '{UUID:[I;1,2,3,4],ArmorItems:[{},{},{},{id:"minecraft:iron_helmet",Count:1b}]}'],
    ['painting', '{Facing:2b,Motive:"minecraft:pool",TileX:9}'],
    ['zombie', '{}'],
  ]);
  expect(entities.map(({ data }) => printSnbt(data))).toEqual([
    '{equipment:{head:{id:"minecraft:iron_helmet",count:1}}}',
    '{facing:2b,variant:"minecraft:pool"}',
  ]);
  expect(losses).toMatchObject([{ id: 'minecraft:zombie', count: 1 }]);
});

it('takes data of any shape, and leaves the file as it was', () => {
  const key = fc.constantFrom(
    ...'Items id Count tag components display Name Text1 front_text messages Patterns SkullOwner pages BlockEntityTag Enchantments Bees SpawnData container item'.split(
      ' ',
    ),
  );
  const { fields } = fc.letrec((tie) => ({
    fields: fc
      .array(fc.tuple(key, tie('value')), { maxLength: 5 })
      .map((pairs) => `{${[...new Map(pairs)].map((pair) => pair.join(':'))}}`),
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom('1b', '-7', '"written_book"', `'{"text":1}'`, '"{"', '[I;1]'),
      tie('fields'),
      tie('value').map((inner) => `[${inner}]`),
    ),
  }));
  const check = (snbt, from, version) => {
    const block = parseBlockState(`chest${snbt}`);
    upgraded(block, from, version, [['armor_stand', snbt]]);
    expect(block).toEqual(parseBlockState(`chest${snbt}`));
  };
  fc.assert(
    fc.property(fields, fc.constantFrom(1343, 2586, 3700, 4189, 4671), fc.constantFrom(...Object.keys(targets)), check),
    { seed: 1, numRuns: 500 },
  );
});
