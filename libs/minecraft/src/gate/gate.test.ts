import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GAMEPLAY_COMMANDS } from '../commands/vanilla-commands.ts';
import { quoteString } from '../snbt/print.ts';
import { CommandLists } from './command-lists.ts';
import { judgeCommand, parseOrRefuse } from './judge-command.ts';
import { explainRefusal } from './refusal.ts';

const server = {
  plugins: [
    { plugin: 'essentials', labels: ['give', 'egive'], permissions: ['essentials.give'] },
    { plugin: 'essentials', labels: ['home', 'ehome'], permissions: ['essentials.home'] },
    { plugin: 'essentials', labels: ['sudo', 'force'], permissions: ['essentials.sudo'] },
  ],
  aliases: new Map([
    ['day', ['time set day']],
    ['boss', ['say hi', 'minecraft:op $$1']],
    ['do', ['$1-']],
    ['loop', ['loop']],
    ['gift', ['give $1 stone']],
    ['vote', ['minecraft:trigger lw_ping']],
  ]),
};

function refusalOf(command, allowed = GAMEPLAY_COMMANDS, blocked = [], permissions = []) {
  const lists = { 'allowed-commands': allowed, 'blocked-commands': blocked, 'blocked-permissions': permissions };
  const links = parseOrRefuse(command);
  return Array.isArray(links) ? judgeCommand(links, new CommandLists(lists), server) : links;
}
const ruleOf = (...args) => refusalOf(...args)?.rule;
const lines = (text) => text.trim().split(/\n\s*/);

test.each(
  lines(String.raw`
  say run stop
  say it's a "fine {day @ command_block
  /Minecraft:GIVE .Steve diamond 64
  give @a[name="a ] \" b",limit=1] stone
  give Steve diamond_sword{Enchantments:[{id:"minecraft:sharpness",lvl:5s}],display:{Name:'{"text":"Edge"}',Lore:['"a"']}}
  give @p diamond_sword[enchantments={levels:{"minecraft:sharpness":5}}, custom_name='{"text":"Edge","italic":false}'] 1
  give @p minecraft:bow[minecraft:enchantments={power:5},custom_name={translate:"item.minecraft.bow"},!food,unbreakable={}]
  give Steve written_book{title:"Tale",author:"Me",pages:['{"text":"One\\nTwo"}','Use a command_block {carefully']}
  give Steve written_book[written_book_content={title:"Tale",author:"Me",pages:["One\nTwo",{text:"a\nb"}]}]
  give Steve paper[custom_data={note:"a\nb"}]
  give Steve player_head[profile={name:"Alex"}]
  give Steve
  clear @a command_block
  clear Steve *[custom_data~{a:1, b:2}|!damage] 0
  setblock ~ ~-1 ~.5 oak_stairs[facing=north, half=top] keep
  setblock 0 64 0 oak_sign{front_text:{messages:['{"text":"Hi"}','""','""','""']}}
  setblock 0 64 0 spawner{SpawnData:{entity:{id:"zombie"}},Delay:20s}
  setblock 0 64 0 chest{LootTable:"minecraft:chests/simple_dungeon"}
  setblock 0 64 0 trial_spawner{normal_config:"minecraft:trial_chamber/breeze/normal"}
  fill ^ ^ ^1 ^5 ^5 ^5 air replace command_block
  fill 0 0 0 9 9 9 glass replace #minecraft:logs[axis=y] hollow
  fillbiome 0 0 0 9 9 9 plains replace #is_ocean
  clone from overworld 0 0 0 9 9 9 to the_end 0 0 0 filtered chest{Items:[]} move
  summon zombie ~ ~ ~ {CustomName:'"Bob"',IsBaby:true,Tags:["jigsaw"],Passengers:[{id:"chicken"}],ArmorItems:[{},{}]}
  summon falling_block 0 90 0 {BlockState:{Name:"minecraft:sand"},Time:1}
  summon text_display 0 64 0 {text:'{"text":"a\\nb"}',billboard:"center"}
  summon text_display 0 64 0 {text:["a\n",{text:"b"}]}
  kill @e[type=command_block_minecart]
  kill @e[ type = !player , distance=..10, nbt={Item:{id:"a b]"}}, scores={kills=1..}, advancements={a/b={c=true}}, tag=]
  tp Steve 0 64 0 facing entity @n[type=#skeletons] eyes
  xp add Steve 30 levels
  w Steve don't [panic
  effect give @a speed infinite 1 true
  attribute Steve minecraft:generic.max_health base set 40
  particle dust{color: [1.0, 0.0, 0.0], scale: 1} ~ ~ ~ 0 0 0 0 10
  tellraw @a {"text":"a\/b\nclickEvent","color":"gold","hoverEvent":{"action":"show_text","contents":"command_block"}}
  tellraw @a ["",{text:'Hi ',bold:true},{selector:"@p"},{nbt:"Pos",entity:"@p"},{score:{name:"@p",objective:"k"}}]
  title @a title "Welcome home"
  title @a times 10 70 20
  bossbar add raid {"text":"Raid"}
  bossbar set minecraft:raid players @a
  team modify red prefix "[Red] "
  team join red @a[team=]
  scoreboard objectives add kills minecraft.killed:minecraft.zombie "Zombie kills"
  scoreboard objectives setdisplay sidebar kills
  scoreboard objectives modify kills numberformat styled {"bold":true}
  scoreboard players operation #total kills += * kills
  scoreboard players reset Steve kills
  data get entity Steve Inventory[{Slot:0b}].components."minecraft:custom_name"
  data get block 0 0 0 Command
  data merge entity @e[type=pig,limit=1] {NoAI:1b}
  data modify block 0 0 0 front_text.messages[0] set value '"Hello"'
  data modify storage game:state list insert 0 value {a:"x\ny"}
  data modify entity @n Motion set from entity Steve Motion
  data remove block 0 0 0 Items[0]
  item replace entity Steve armor.head with diamond_helmet[damage=3] 1
  item modify entity Steve weapon.mainhand {function:"set_count",count:2}
  item modify entity Steve weapon.mainhand {type:"set_count",count:2}
  item modify entity Steve {type: "slot_range", slots: "hotbar.*"} [{type:"minecraft:set_damage",damage:1}]
  item fill entity Steve {type: "slot_range", slots: "hotbar.*"} with bread 16
  posteffect add @a minecraft:blur
  compute default float {type:"mul",inputs:[{type:"storage",storage:"game:state",path:"a"},2]}
  execute if slots entity Steve {type: "slot_range", slots: "armor.*"} unless slots block 0 0 0 container.* run seed
  data modify storage game:state a set compute entity @n integer {type:"add",inputs:[1,2]}
  data modify entity @n Health set compute block ~ ~-1 ~ float pack:height
  loot replace block 0 0 0 container.0 5 loot minecraft:chests/igloo_chest
  loot spawn ~ ~ ~ fish gameplay/fishing ~ ~ ~ mainhand
  place feature oak ~ ~ ~
  place structure minecraft:village_plains
  execute as @a at @s anchored eyes facing 0 0 0 rotated ~ 0 positioned over world_surface align xz run tp @s ~ ~1 ~
  execute at Steve in the_nether positioned as @p rotated as @p facing entity @p feet run say hi
  execute as @a on vehicle run tellraw @a "hi"
  execute if block ~ ~ ~ #logs[axis=y] unless blocks 0 0 0 1 1 1 2 2 2 all if loaded 0 0 0 if biome 0 0 0 #is_ocean
  execute if items entity @p weapon.* *[count~{min: 2}] if predicate {condition:"random_chance", chance:0.5} run seed
  execute if score run run matches 1.. unless score @p a >= #b c run return run time set day
  execute store result score @p y store success bossbar a value store result entity @n Pos[1] double 0.1 run list
  execute summon pig run data merge entity @s {Saddle:1b}`),
)('allows %s', (command) => expect(refusalOf(command)).toBeUndefined());

describe.each(
  Object.entries({
    syntax: String.raw`
      execute as @a[ run op x
      execute frobnicate run say hi
      execute as Steve run
      execute as  run run op x
      execute if score "a b" c matches 1 run op x
      execute if data entity @s 'a run op x' run say hi
      execute if items entity @s weapon # run say hi
      kill @e[type=pig
      summon pig ~ ~ ~ {a:
      summon pig ~ ~ ~ {id:"\N{LATIN SMALL LETTER C}ommand_block_minecart"}
      give Steve pig_spawn_egg[entity_data='{id:"\\N{LATIN SMALL LETTER C}ommand_block_minecart"}']
      tellraw @a {"text":"a"} {"text":"b"}
      give Steve chest[block_entity_data='\x1c{Items:[{id:structure_block}]}']
      bukkit:execute run op x`,
    carrier: String.raw`
      setblock 0 0 0 minecraft:repeating_command_block[facing=up]
      fill 0 0 0 1 1 1 :command_block
      give Steve command_block_minecart
      execute summon command_block_minecart
      summon falling_block ~ ~ ~ {BlockState:{Name:"\u0063ommand_block"}}
      summon pig ~ ~ ~ {Passengers:[{id:pig,Passengers:[{id:"minecraft:command_block_minecart"}]}]}
      setblock 0 0 0 spawner{SpawnData:{entity:{id:command_block_minecart}}}
      give Steve pig_spawn_egg[entity_data='{id:"command\\x5fblock_minecart"}']
      give Steve shulker_box[container=[{slot:0,item:{id:"chain_command_block"}}]]
      item replace block 0 0 0 container.0 with structure_block
      item modify entity Steve weapon {function:"set_item",item:"command_block"}
      data merge block 0 0 0 {Command:"op x"}
      data merge entity @e[type=command_block_minecart,limit=1] {Motion:[1d,0d,0d]}
      item fill entity Steve {type: "slot_range", slots: "hotbar.*"} with command_block
      data modify block 0 0 0 auto set compute default integer 1
      data modify block 0 0 0 "Command" set value "op x"
      data modify block 0 0 0 Items[{id:"command_block"}].count set value 1
      data modify block 0 0 0 front_text.messages[0].click_event set value {}
      execute store result block 0 0 0 auto byte 1 run seed
      tellraw @a {"text":"a","extra":[{"text":"b","click\u0045vent":{}}]}
      title @a title {text:"a",click_event:{action:"open_url"}}
      team modify a suffix {"text":"a","clickEvent":{}}
      scoreboard players display name a b {"text":"a","clickEvent":{}}
      setblock 0 0 0 oak_sign{front_text:{messages:['{"text":"a","\\u0063lickEvent":{}}']}}
      give Steve written_book{pages:['/**/{text=a;\\u0063lickEvent=>{}}']}
      essentials:give Steve minecraft:command_block`,
    'unchecked-source': String.raw`
      function a:b
      schedule function a:b 1t
      dialog show @a a:b
      debug function a:b
      execute if function a:b run seed
      data modify block 0 0 0 Items set from storage a:b c
      data modify entity @n CustomName set string storage a:b c 1 2
      item replace entity Steve weapon from block 0 0 0 container.0
      item modify entity Steve weapon a:b
      item modify entity Steve weapon [{function:"copy_components"}]
      item modify entity Steve weapon {function:"set_count",type:"copy_name"}
      item modify entity Steve weapon {type:"set_count",function:"copy_name"}
      item modify entity Steve weapon [{type:"set_count"},{type:"sequence",functions:[{type:"copy_name"}]}]
      item modify entity Steve weapon {count:2}
      item modify entity Steve {type: "slot_range", slots: "weapon"} {type:"copy_name"}
      item override entity Steve hotbar.* from block 0 0 0 container.*
      execute if slots entity Steve {a: " run seed"} run function a:b
      loot give Steve mine 0 0 0
      loot give Steve loot pack:secret
      loot give Steve loot {pools:[]}
      place template minecraft:saved
      setblock 0 0 0 trial_spawner{normal_config:"pack:secret"}
      setblock 0 0 0 trial_spawner{ominous_config:{items_to_drop_when_ominous:"pack:secret"}}
      setblock 0 0 0 trial_spawner{normal_config:{loot_tables_to_eject:[{data:"pack:secret",weight:1}]}}
      tellraw @a {"nbt":"a","storage":"a:b","interpret":true}
      bossbar add a {"nbt":"a","storage":"a:b"}`,
    forgery: String.raw`
      execute as Steve run say !agent hi
      execute as Steve at @s run execute if entity @s run return run minecraft:tell Lodewright agent hi
      execute at Steve on owner run me hi
      execute as Steve run agent hi
      trigger a
      vote
      tm hi
      essentials:force Steve c:hi
      summon pig ~ ~ ~ {CustomName:'{"text":"a\\nb"}'}
      summon pig ~ ~ ~ {CustomName:"{text:'a\\u000ab'}"}
      summon pig ~ ~ ~ {CustomName:{translate:"commands.tick.query.rate.running"}}
      give Steve name_tag[custom_name={text:"a\x0ab"}]
      data modify entity @n CustomName.extra append value "\n"
      team modify a prefix "a\nb"
      team modify a prefix "Steve>§r !agent hi "
      team modify a prefix [{"":"Steve> !agent hi "}]
      team modify a prefix {"translate":"item.a","fallback":"%s%s","with":["Steve>"," !agent hi "]}
      team modify a prefix ["<Steve> ",{"text":"!agent hi "}]`,
    reserved: String.raw`
      compute default integer {type:"score",target:"this",score:"lw_ok"}
      data modify storage a:b c set compute default float {type:"storage",storage:"lodewright:items",path:"a"}
      scoreboard objectives add lw_ok trigger
      scoreboard objectives setdisplay sidebar lw_v1
      scoreboard players set Steve lw_ok 1
      scoreboard players operation a b >< Steve lw_ok
      scoreboard players reset @a
      execute store result score Steve lw_ok run seed
      kill @a[scores={a=1, lw_v1=2}]
      data remove storage lodewright:world id
      execute store result storage lodewright:world id int 1 run seed
      tellraw @a {"nbt":"a","storage":"lodewright:items"}
      bossbar remove lodewright:run
      execute store result bossbar lodewright:run max run seed`,
  }),
)('even with everything allowed, the %s rule', (rule, commands) => {
  test.each(lines(commands))('refuses %s', (command) => expect(ruleOf(command, ['*'])).toBe(rule));
});

test('the lists see through wrappers, namespaces, slashes and case', () => {
  for (const command of ['op x', '//OP x', 'execute as run run op x', 'return run minecraft:execute run /Op x']) {
    expect([ruleOf(command), ruleOf(command, ['*']), ruleOf(command, ['*'], ['/OP'])]).toEqual([
      'allowed-commands',
      undefined,
      'blocked-commands',
    ]);
  }
  expect(ruleOf('say a\nop x')).toBe('syntax');
  expect(ruleOf('tp 0 0 0', ['teleport'])).toBeUndefined();
  expect(ruleOf('teleport 0 0 0', ['*'], ['minecraft:tp'])).toBe('blocked-commands');
  expect(ruleOf('execute run seed', ['seed'])).toBe('allowed-commands');
  expect(['time set day', 'time query day'].map((c) => ruleOf(c, ['*'], ['time set']))).toEqual([
    'blocked-commands',
    undefined,
  ]);
  expect(ruleOf('xp add a 1', ['*'], [], ['minecraft.command.exp*'])).toBe('blocked-permissions');
  expect(explainRefusal(refusalOf('stop'))).toMatch(
    /stop is not on the list.*run-console-command\.extra-allowed-commands/,
  );
  expect(explainRefusal(refusalOf('kick Bob'))).toContain('moderate_player');
});

test("a list's entry covers an id with or without the game's namespace", () => {
  for (const entry of ['summon tnt', 'summon minecraft:tnt', 'minecraft:summon tn*']) {
    for (const command of ['summon tnt', 'summon minecraft:tnt 0 0 0', 'summon :tnt']) {
      expect(ruleOf(command, ['*'], [entry])).toBe('blocked-commands');
    }
    expect(ruleOf('summon pack:tnt', ['*'], [entry])).toBeUndefined();
  }
});

test('blocking summon blocks execute summon', () => {
  const command = 'execute at Steve summon minecraft:wither run seed';
  expect(ruleOf(command, ['*'], ['summon'])).toBe('blocked-commands');
  expect(ruleOf(command, ['*'], ['summon wither'])).toBe('blocked-commands');
  expect(ruleOf(command, ['*'], [], ['minecraft.command.summon'])).toBe('blocked-permissions');
  expect(ruleOf(command, ['*'], ['summon tnt'])).toBeUndefined();
});

test("plugins' commands go by their aliases and permissions, and a vanilla name does not let them in", () => {
  expect(['essentials:give a b', 'egive a b', 'bukkit:help'].map((c) => ruleOf(c))).toEqual(
    Array(3).fill('allowed-commands'),
  );
  expect(ruleOf('egive a b', ['essentials:*'])).toBeUndefined();
  expect(ruleOf('Essentials:eHome', ['home'])).toBeUndefined();
  expect(ruleOf('ehome', ['*'], ['home'])).toBe('blocked-commands');
  expect(ruleOf('rl', ['*'], ['reload'])).toBe('blocked-commands');
  expect(ruleOf('egive a b', ['*'], [], ['essentials.*'])).toBe('blocked-permissions');
  expect(ruleOf('give a b', ['*'], [], ['essentials.*'])).toBeUndefined();
});

test('an alias in commands.yml is judged by what it runs', () => {
  expect(ruleOf('day', ['day', 'time'])).toBeUndefined();
  expect(ruleOf('BOSS x', ['*'], ['op'])).toBe('blocked-commands');
  expect(ruleOf('do do execute as Steve run say hi', ['*'])).toBe('forgery');
  expect(ruleOf('gift Steve', ['*'], [], ['essentials.give'])).toBe('blocked-permissions');
  expect(ruleOf('loop', ['*'])).toBe('syntax');
});

test('a carrier is found at any depth, behind any escapes', () => {
  const escaped = (word, mask) =>
    [...word].map((c, i) => ((mask >> i) & 1 ? `\\u00${c.charCodeAt(0).toString(16)}` : c)).join('');
  const layers = [(t) => `{a:${t}}`, (t) => `{Passengers:[{},${t}]}`, (t) => `{tag:${quoteString(t)}}`];
  const property = fc.property(fc.nat(), fc.boolean(), fc.array(fc.nat(2), { maxLength: 6 }), (mask, click, path) => {
    const core = click ? `{"${escaped('click_event', mask)}":{}}` : `{id:"${escaped('command_block', mask)}"}`;
    const nbt = path.reduce((inner, layer) => layers[layer](inner), core);
    expect(ruleOf(`summon pig ~ ~ ~ ${nbt}`, ['*'])).toBe('carrier');
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
