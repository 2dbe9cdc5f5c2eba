import { expect, test } from 'vitest';
import { Version } from '../game/version.ts';
import { plainStack } from '../items/item-stack.ts';
import { readCompound } from '../nbt/snbt-parser.ts';
import { Reader } from '../syntax/reader.ts';
import { VERSIONS } from '../testing/playground.ts';
import { digProgress } from './dig-speed.ts';

test.each(VERSIONS)("dig times on %s are vanilla's", (name) => {
  const version = new Version(name);
  const ticks = (block, item, changes = {}) => {
    const digger = {
      tool: item && plainStack(item),
      haste: 0,
      fatigue: 0,
      submerged: false,
      onGround: true,
      ...changes,
    };
    return Math.ceil(1 / digProgress(version.data.blocksByName[block], digger, version) - 1e-9);
  };
  expect(ticks('iron_ore', 'iron_pickaxe')).toBe(15);
  expect(ticks('iron_ore', 'wooden_pickaxe')).toBe(150);
  expect(ticks('obsidian', 'diamond_pickaxe')).toBe(188);
  expect([ticks('oak_log'), ticks('oak_log', 'stone_axe'), ticks('oak_log', 'stone_pickaxe')]).toEqual([60, 15, 60]);
  expect([ticks('dirt'), ticks('dirt', undefined, { submerged: true, onGround: false })]).toEqual([15, 375]);
  expect([ticks('torch'), ticks('bedrock', 'diamond_pickaxe')]).toEqual([-0, Infinity]);
  const enchantments =
    name === '1.20.1'
      ? '{Enchantments:[{id:"efficiency",lvl:5}]}'
      : '{"minecraft:enchantments":{"minecraft:efficiency":5}}';
  const tool = { ...plainStack('diamond_pickaxe'), data: readCompound(new Reader(enchantments), version) };
  expect([ticks('stone', '', { tool }), ticks('stone', '', { tool, haste: 2 })]).toEqual([2, 1]);
});
