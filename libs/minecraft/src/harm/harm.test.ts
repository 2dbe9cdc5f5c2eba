import fc from 'fast-check';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { parseCommand } from '../commands/parse-command.ts';
import { splitArguments } from '../commands/targets.ts';
import { GAMEPLAY_COMMANDS } from '../commands/vanilla-commands.ts';
import { harmOfBlock } from './block-harm.ts';
import { judgeHarm } from './command-harm.ts';

const judge = (command: string) => judgeHarm(parseCommand(command), 5);
const lines = (text: string) => text.trim().split(/\n\s*/);

const HARMLESS = lines(`
  give @a minecraft:diamond 64
  give Bob diamond_sword[custom_name='"Sting two"',enchantments={levels:{sharpness:5}}]
  give Bob diamond_sword{Enchantments:[{id:"sharpness",lvl:3}]} 1
  effect give @a[name="a b"] speed 600 2 true
  effect give @e[type=player] minecraft:regeneration
  xp add Bob 5 levels
  weather thunder
  time set night
  playsound entity.cow.ambient master @a
  title @a title "Don't panic"
  say it's [fine
  particle heart ~ ~2 ~ 1 1 1 0.1 50 force @a
  particle dust 1 0 0 1 5000 64 5000
  summon sheep ~ ~ ~ {CustomName:'"jeb_"',Color:3}
  fill 0 0 0 3 3 3 oak_stairs[facing=east, waterlogged=false] replace lava
  setblock 0 0 0 oak_sign{front_text:{}}
  data get entity Bob Pos
  gamerule keepInventory
  tag Bob list`);

const HARMFUL = lines(`
  data merge block 1 2 3 {Items:[]}
  data remove entity Bob Inventory
  damage Bob 100
  kill @e[type=wolf]
  tp Bob 0 -200 0
  ride Bob mount @e[limit=1]
  item replace entity Bob hotbar.0 with air
  loot replace entity Bob hotbar.0 loot empty
  enchant Bob vanishing_curse
  attribute @a[name=" get",limit=1] max_health base set 1
  tag Bob add list
  gamerule keepInventory false
  forceload remove all
  worldborder set 1
  time pause
  seed
  random reset *
  xp add Bob -5 levels
  xp set Bob 0
  effect give Bob poison
  effect give Bob instant_health 1 125
  effect give Bob speed infinite
  effect give @e instant_health
  effect give @e[name="a,type=player,b"] instant_health
  effect give @e[type=!player] strength
  effect give 0-0-0-0-1 instant_health
  effect clear Bob
  give Bob tnt
  give Bob :wither_spawn_egg
  give Bob create:cannon
  give Bob stick[enchantments={levels:{knockback:255}}]
  give Bob shulker_box[container=[{slot:0,item:{id:"tnt"}}]]
  give Bob splash_potion{CustomPotionEffects:[]}
  summon tnt
  summon minecraft:wither 0 0 0
  summon pig 0 0 0 {Passengers:[{id:"creeper"}]}
  particle flame 0 0 0 1 1 1 1 1000000 force
  particle elder_guardian 0 0 0 1 1 1 1 500
  setblock 0 0 0 minecraft:lava
  setblock 0 0 0 oak_slab[waterlogged="true"]
  setblock 0 0 0 brain_coral
  setblock 0 0 0 chest{Items:[{id:"tnt"}]}
  setblock 0 0 0 air destroy
  fill 0 0 0 1 1 1 air replace stone destroy
  fill 0 0 0 1 1 1 anvil
  fill 0 0 0 1 1 1 hopper
  place feature lake_lava
  execute summon pig
  execute store result entity Bob Health float 0 run time query day
  essentials:give Bob dirt`);

const wrappers = fc.array(
  fc.constantFrom(
    'execute at Bob run ',
    'minecraft:execute in the_nether positioned 0 0 0 run ',
    'execute if entity @e[name="run give"] at @p run ',
    'execute run ',
    'return run ',
  ),
  { maxLength: 4 },
);

test.each(HARMLESS)('%s is harmless', (command) => expect(judge(command).harm).toBeUndefined());

test('a harmful command stays so behind any wrappers, and a harmless one too', () => {
  const property = fc.property(wrappers, (prefixes) => {
    const isHeld = (command: string) => judge(prefixes.join('') + command).harm !== undefined;
    expect(HARMFUL.filter((command) => !isHeld(command))).toEqual([]);
    expect(HARMLESS.filter(isHeld)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('with no arguments, only commands that change nothing or are harmless in any form pass', () => {
  expect(GAMEPLAY_COMMANDS.filter((name) => !judge(name).harm).join(' ')).toBe(
    'clone difficulty execute help list locate me msg particle playsound return say stopsound tellraw title version weather',
  );
});

test.each([
  ['execute at @a run summon pig', { mobs: 5 }],
  ['execute as @a at @a at @s run summon pig', { mobs: 25 }],
  ['execute at @e[limit=3] facing entity @p[limit=2] eyes run summon pig', { mobs: 6 }],
  ['execute at @p["limit"=4] run summon pig', { mobs: 4 }],
  ['execute as @a run give @s bread 3', { items: 15 }],
  ['execute as @e run data get entity @s Pos', { harm: undefined }],
  ['execute as @a run effect give @s speed', { harm: undefined }],
])('counts how often %s can run', (command, found) => expect(judge(command)).toMatchObject(found));

test.each([
  'execute at @e run summon pig',
  'execute at @e[name="limit=1"] run setblock ~ ~ ~ stone',
  'execute as Bob on passengers run give Bob dirt',
  'execute as @e as @e run data get entity @s',
  'execute as @n run effect give @s instant_health',
  'execute as Bob on vehicle run effect give @s instant_health',
])('%s has no bound, or reaches mobs', (command) => expect(judge(command).harm).toBeDefined());

test("holds the fluids, explosives, falling blocks, pistons and portals under the game's own names", () => {
  const { blocksArray } = createRequire(import.meta.url)('minecraft-data')('1.21.11');
  const active = blocksArray.filter(({ name }) => /^(water|lava|tnt|fire)$|_powder$|anvil|piston|_portal$/.test(name));
  expect(active.length).toBeGreaterThan(25);
  expect(active.filter(({ name }) => !harmOfBlock({ id: `minecraft:${name}`, properties: {} }))).toEqual([]);
});

test('splitting arguments loses nothing, whatever they hold', () => {
  const text = fc.array(fc.constantFrom(' ', 'a', '"', "'", '\\', '[', ']', '{', '}', '@e')).map((all) => all.join(''));
  const bare = (words: string) => words.replaceAll(' ', '');
  const property = fc.property(text, (given) => void expect(bare(splitArguments(given).join(''))).toBe(bare(given)));
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});
