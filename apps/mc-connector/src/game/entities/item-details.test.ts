import { parseSnbt } from '@lodewright/minecraft';
import { expect, it } from 'vitest';
import { carriedItemOf } from './entity-fields.ts';

const sword = '"minecraft:iron_sword"';
const boxed = (item) => `components:{"minecraft:container":[{slot:0,item:{id:${sword},count:1,components:${item}}}]}`;

it.each([
  [
    '1.20.1',
    `tag:{BlockEntityTag:{Items:[{Slot:0b,id:${sword},Count:1b,tag:{Enchantments:[{id:"sharpness",lvl:3s}]}}]}}`,
  ],
  ['1.21.4', boxed('{"minecraft:enchantments":{levels:{"minecraft:sharpness":3},show_in_tooltip:0b}}')],
  ['1.21.11', boxed('{"minecraft:enchantments":{"minecraft:sharpness":3}}')],
])('reads an enchanted sword in a shulker box on %s', (version, data) => {
  expect(carriedItemOf(parseSnbt(`{id:"minecraft:shulker_box",${data}}`), version)).toEqual({
    id: 'minecraft:shulker_box',
    count: 1,
    contents: [{ id: 'minecraft:iron_sword', count: 1, enchantments: [{ id: 'minecraft:sharpness', level: 3 }] }],
  });
});
