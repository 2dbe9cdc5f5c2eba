import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vec3 } from 'vec3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ServerProcess } from '../testing/server-process.ts';

describe.each([
  { version: '1.20.1', named: `iron_axe{display:{Name:'"Rex"'}}`, name: `'"Bob"'`, click: 'clickEvent' },
  { version: '1.21.4', named: `iron_axe[custom_name='"Rex"']`, name: `'"Bob"'`, click: 'clickEvent' },
  { version: '1.21.11', named: 'iron_axe[custom_name="Rex"]', name: '"Bob"', click: 'click_event' },
])('on $version', ({ version, named, name, click }) => {
  const server = new ServerProcess(version);
  const run = (command) => server.rcon.run(command);
  let steve;
  let bot;

  beforeAll(async () => {
    writeFileSync(join(server.directory, 'server.properties'), 'broadcast-rcon-to-ops=true\n');
    await server.start('--world', 'flat');
    steve = await server.join('Steve');
    bot = await server.join('Lodewright');
  });
  afterAll(() => server.remove());

  test('everyone but the bot is an operator', async () => {
    expect(JSON.parse(server.file('ops.json'))).toEqual([
      { uuid: steve.player.uuid, name: 'Steve', level: 4, bypassesPlayerLimit: false },
    ]);
    expect(await run('list uuids')).toBe(
      `There are 2 of a max of 20 players online: Steve (${steve.player.uuid}), Lodewright (${bot.player.uuid})`,
    );
    bot.chat('/give Lodewright diamond');
    await expect.poll(() => bot.heard).toContain('give Lodewright diamond<--[HERE]');
  });

  test('op sends a larger command tree', async () => {
    const commands = async (change) => {
      const [[{ nodes, rootIndex }]] = await Promise.all([once(bot._client, 'declare_commands'), run(change)]);
      return nodes[rootIndex].children.map((index) => nodes[index].extraNodeData.name).sort();
    };
    expect(await commands('op Lodewright')).toContain('execute');
    expect(await commands('deop Lodewright')).toEqual(['help', 'list', 'me', 'msg', 'tell', 'trigger', 'w']);
  });

  test('chat and whispers carry the UUID of whoever typed them', async () => {
    const packets = [];
    bot._client.on('player_chat', ({ senderUuid, plainMessage }) => packets.push([senderUuid, plainMessage]));
    for (const line of ['hello', '/w Lodewright psst', '/execute as Lodewright run say forged']) steve.chat(line);
    await expect.poll(() => packets).toEqual(['hello', 'psst', 'forged'].map((text) => [steve.player.uuid, text]));
    await run('msg Lodewright from afar');
    await expect
      .poll(() => bot.heard)
      .toEqual(
        expect.arrayContaining([
          '<Steve> hello',
          'Steve whispers to you: psst',
          '[Lodewright] forged',
          'Rcon whispers to you: from afar',
        ]),
      );
    expect(packets).toHaveLength(3);
    expect(server.log).toContain(']: [Not Secure] <Steve> hello\n');
    expect(server.log).not.toContain('psst');
  });

  test("tellraw keeps only this version's spelling of a click", async () => {
    const old = '"clickEvent":{"action":"run_command","value":"/clickEvent"}';
    const modern = '"click_event":{"action":"run_command","command":"/click_event"}';
    const [[{ formattedMessage }], reply] = await Promise.all([
      once(bot._client, 'systemChat'),
      run(`tellraw Lodewright {"text":"x",${old},${modern}}`),
    ]);
    expect(reply).toBe('');
    expect(formattedMessage.match(/click\w+/g)).toEqual([click, click]);
    expect(await run('tellraw Steve {text:"x"}')).toMatch(click === 'clickEvent' ? /^Invalid chat component/ : /^$/);
  });

  test("give and clear change the client's inventory", async () => {
    expect(await run('give Steve diamond 70')).toBe('Gave 70 [Diamond] to Steve');
    expect(await run(`give @a[name="Steve",limit=1] ${named}`)).toBe('Gave 1 [Rex] to Steve');
    await expect.poll(() => steve.inventory.items().map(({ count }) => count)).toEqual([64, 6, 1]);
    expect(JSON.stringify(steve.inventory.items()[2].customName)).toContain('Rex');
    expect(await run('data get entity Steve SelectedItem.id')).toBe(
      'Steve has the following entity data: "minecraft:diamond"',
    );
    expect(await run('clear Steve diamond 65')).toBe('Removed 65 item(s) from player Steve');
    await expect.poll(() => steve.inventory.items().map(({ count }) => count)).toEqual([5, 1]);
    expect(server.log).toContain(']: [Rcon: Gave 70 [Diamond] to Steve]\n');
  });

  test('setblock and fill change the blocks that a client sees', async () => {
    const at = (x, y, z) => steve.blockAt(new Vec3(x, y, z));
    await expect.poll(() => at(-1, -61, 17)?.name).toBe('grass_block');
    expect(await run('setblock 3 -60 3 oak_stairs[facing=east,half=top]')).toBe('Changed the block at 3, -60, 3');
    expect(await run('execute at Steve run fill ~-2 ~10 ~-2 ~2 ~14 ~2 glass hollow')).toBe(
      'Successfully filled 98 block(s)',
    );
    await expect.poll(() => [at(-2, -50, 2).name, at(0, -48, 0).name]).toEqual(['glass', 'air']);
    expect(at(3, -60, 3).getProperties()).toMatchObject({ facing: 'east', half: 'top' });
    expect(await run('execute if block 3 -60 3 oak_stairs[facing=west]')).toBe('Test failed');
    expect(await run('fill -2 -50 -2 2 -46 2 air replace glass')).toBe('Successfully filled 98 block(s)');
    expect(await run('fill 0 0 0 39 24 39 stone')).toMatch(/maximum 32768, (but )?specified 40000/);
    await run(`setblock 4 -60 4 oak_sign{front_text:{messages:[${name},${name},${name},${name}]}}`);
    await expect.poll(() => JSON.stringify(at(4, -60, 4).entity ?? {})).toContain('Bob');
  });

  test('a chunk with hundreds of kinds of block arrives whole', async () => {
    const blocks = steve.registry.blocksArray
      .filter(({ name, transparent }) => !transparent && !/sand$|gravel|powder|anvil|_bed|chest/.test(name))
      .filter(({ boundingBox }) => boundingBox === 'block')
      .slice(0, 300);
    const place = (i) => new Vec3(400 + (i & 15), i >> 8, (i >> 4) & 15);
    await run('forceload add 400 0');
    for (const [i, block] of blocks.entries()) await run(`setblock ${place(i).toArray().join(' ')} ${block.name}`);
    await run('tp Lodewright 400 -60 0');
    await expect
      .poll(() => blocks.map((_, i) => bot.blockAt(place(i))?.name))
      .toEqual(blocks.map((block) => block.name));
    await run('tp Lodewright 8 -60 8');
  });

  test('a summoned entity appears, is selected, moves and dies', async () => {
    const cow = () => Object.values(steve.entities).find((entity) => entity.name === 'cow');
    expect(await run(`summon cow 5 -60 5 {NoAI:1b,CustomName:${name},Tags:["pet"],Own:[1.5f]}`)).toBe(
      'Summoned new Bob',
    );
    await expect.poll(() => cow()?.position).toEqual(new Vec3(5.5, -60, 5.5));
    expect(await run('data get entity @e[tag=pet,limit=1] Own')).toBe('Bob has the following entity data: [1.5f]');
    expect(await run('execute as @e[type=!player,x=5,y=-60,z=5,dx=0] at @s run tp @s ^ ^ ^2')).toBe(
      'Teleported Bob to 5.500000, -60.000000, 7.500000',
    );
    await expect.poll(() => cow().position.z).toBe(7.5);
    expect(await run('kill @e[name=Bob,distance=..20,sort=nearest]')).toBe('Killed Bob');
    await expect.poll(cow).toBeUndefined();
  });

  test('a boss bar is shown, changed and removed', async () => {
    const bars = () => steve.bossBars.map((bar) => [bar.title.toString(), bar.health, bar.color]);
    for (const command of ['add a:b "Turn"', 'set a:b players @a', 'set a:b value 50', 'set a:b color red'])
      await run(`bossbar ${command}`);
    await expect.poll(bars).toEqual([['Turn', 0.5, 'red']]);
    expect(await run('bossbar set a:b value 50')).toMatch(/^Nothing changed/);
    await run('bossbar remove a:b');
    await expect.poll(bars).toEqual([]);
  });

  test('a trigger works once, for a player who is no operator', async () => {
    await run('scoreboard objectives add vote trigger');
    await run('scoreboard players enable @a vote');
    bot.chat('/trigger vote set 2');
    bot.chat('/trigger vote set 3');
    await expect
      .poll(() => bot.heard.slice(-2))
      .toEqual(['Triggered [vote] (set value to 2)', 'You cannot trigger this objective yet']);
    expect(await run('execute as @a run scoreboard players get @s vote')).toBe(
      'Steve has 0 [vote]Lodewright has 2 [vote]',
    );
    await run('execute store result storage a:b tally.two int 1 if entity @a[scores={vote=2}]');
    expect(await run('data get storage a:b')).toBe('Storage a:b has the following contents: {tally: {two: 1}}');
  });

  test('time, weather, game mode and effects reach the client', async () => {
    for (const command of [
      'time set midnight',
      'weather rain',
      'gamemode adventure Lodewright',
      'effect give Lodewright speed',
    ])
      await run(command);
    await expect
      .poll(() => [bot.time.isDay, bot.isRaining, bot.game.gameMode, Object.keys(bot.entity.effects).length])
      .toEqual([false, true, 'adventure', 1]);
  });

  test('a player digs a block, picks it up and places it', async () => {
    await run('kill @e[type=item]');
    await run('clear Steve');
    await steve.dig(steve.blockAt(new Vec3(1, -61, 0)));
    await run('tp @e[type=item] Steve');
    await expect.poll(() => steve.heldItem?.name, { timeout: 10_000 }).toBe('dirt');
    await steve.placeBlock(steve.blockAt(new Vec3(1, -62, 0)), new Vec3(0, 1, 0));
    expect(await run('execute if block 1 -61 0 dirt')).toBe('Test passed');
  });

  test('a team prefix is part of the display name', async () => {
    for (const command of ['add red', 'modify red prefix "[R] "', 'join red Steve']) await run(`team ${command}`);
    expect(await run('data get entity @a[team=red,limit=1] Health')).toBe(
      '[R] Steve has the following entity data: 20.0f',
    );
  });

  test('a player changes dimension, dies and respawns', async () => {
    await run('execute in the_nether run tp Steve 0 4 0');
    await expect.poll(() => steve.blockAt(new Vec3(0, 3, 0))?.name).toBe('netherrack');
    await run('kill Steve');
    await expect.poll(() => run('data get entity Steve Dimension')).toContain('"minecraft:overworld"');
  });

  test('an illegal character gets a player kicked', async () => {
    bot.chat('§4red');
    await once(bot, 'kicked');
    expect(server.log).toContain(']: Lodewright lost connection: Illegal characters in chat\n');
    expect(server.log).not.toMatch(/ERROR|Dropping/);
  });
});
