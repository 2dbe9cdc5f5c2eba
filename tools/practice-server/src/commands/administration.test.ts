import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { RegionReader } from '../saved-world/region-reader.ts';
import { WorldWriter } from '../testing/saved-world.ts';
import { ServerProcess } from '../testing/server-process.ts';

describe.each(['1.20.1', '1.21.11'])('on %s', (version) => {
  const server = new ServerProcess(version);
  const world = new WorldWriter(mkdtempSync(join(tmpdir(), 'practice-world-')), 3465);
  const run = (command) => server.rcon.run(command);
  let steve;

  beforeAll(async () => {
    const more = 'structures:{starts:{"minecraft:village_desert":{Children:[]}}}';
    const block = (_, y) => (y === 64 ? 'grass_block' : 'air');
    world.chunks([
      { x: 0, z: 0, block },
      { x: 3, z: 4, block, more, status: 'structure_starts' },
    ]);
    await server.start('--world', world.folder);
    steve = await server.join('Steve');
  });
  afterAll(async () => {
    await server.remove();
    rmSync(world.folder, { recursive: true });
  });

  test("locate finds a saved world's structures and biomes", async () => {
    const locate = (what) => run(`execute positioned 0 65 0 run locate ${what}`);
    expect(await locate('structure #village')).toBe(
      'The nearest #minecraft:village (minecraft:village_desert) is at [48, ~, 64] (80 blocks away)',
    );
    expect(await locate('structure igloo')).toBe('Could not find a structure of type "minecraft:igloo" nearby');
    expect(await locate('structure village')).toBe('There is no structure with type "minecraft:village"');
    expect(await locate('biome desert')).toBe('The nearest minecraft:desert is at [0, 65, 0] (0 blocks away)');
  });

  test('item, title and experience reach the client', async () => {
    await run('setblock 1 66 1 barrel');
    expect(await run('item replace block 1 66 1 container.3 with emerald 5')).toBe(
      'Replaced a slot at 1, 66, 1 with [Emerald]',
    );
    expect(await run('item replace entity Steve hotbar.0 from block 1 66 1 container.3')).toBe(
      'Replaced a slot on Steve with [Emerald]',
    );
    expect(await run('item replace block 1 66 1 container.27 with stone')).toBe('The target does not have slot 27');
    const [[title]] = await Promise.all([once(steve._client, 'set_title_text'), run('title Steve title "Welcome"')]);
    expect(JSON.stringify(title)).toContain('Welcome');
    expect(await run('xp add Steve 20')).toBe('Gave 20 experience points to Steve');
    expect(await run('experience query Steve points')).toBe('Steve has 4 experience points');
    await expect.poll(() => [steve.heldItem?.count, steve.experience.level]).toEqual([5, 2]);
  });

  test('tick query exists from 1.20.3', async () => {
    expect(await run('tick query')).toMatch(version === '1.20.1' ? /^Unknown/ : /per tick: [\d.]+ms.*P99/s);
  });

  test("a save writes the player's file, statistics and name, and the entities", async () => {
    await run('item replace entity Steve enderchest.2 with diamond 7');
    await run('summon armor_stand 2 65 2');
    await run('kill Steve');
    await run('save-all');
    const { uuid } = steve._client;
    const file = readFileSync(join(server.directory, `world/playerdata/${uuid}.dat`));
    expect(nbt.simplify(nbt.parseUncompressed(gunzipSync(file)))).toMatchObject({
      EnderItems: [{ Slot: 2, id: 'minecraft:diamond' }],
      LastDeathLocation: { dimension: 'minecraft:overworld' },
    });
    expect(JSON.parse(server.file(`world/stats/${uuid}.json`)).stats['minecraft:custom']['minecraft:deaths']).toBe(1);
    expect(JSON.parse(server.file('usercache.json'))).toMatchObject([{ name: 'Steve', uuid }]);
    const entities = new RegionReader(join(server.directory, 'world/entities')).read(0, 0);
    expect(nbt.simplify(entities).Entities.map(({ id }) => id)).toContain('minecraft:armor_stand');
  });

  test('a ban kicks, and lasts until a pardon', async () => {
    const [, reply] = await Promise.all([once(steve, 'kicked'), run('ban Steve Griefing')]);
    expect(reply).toBe('Banned Steve: Griefing');
    expect(await run('banlist')).toBe('There are 1 ban(s):Steve was banned by Rcon: Griefing');
    expect(await run('pardon Steve')).toBe('Unbanned Steve');
    expect(await run('pardon Steve')).toBe("Nothing changed. The player isn't banned");
  });

  test('statistics and deaths raise scores, and the sidebar reaches a client', async () => {
    const packets = [];
    const alex = await server.join('Alex');
    alex._client.on('packet', (data, { name }) => /score/.test(name) && packets.push({ packet: name, ...data }));
    expect(await run('scoreboard objectives add bad mined:no_such_block')).toContain('Unknown criterion');
    await run('scoreboard objectives add died deathCount');
    await run('scoreboard objectives add counted custom:deaths');
    await run('kill Alex');
    expect(await run('scoreboard players get Alex counted')).toBe('Alex has 1 [counted]');
    expect(packets).toEqual([]);

    expect(await run('scoreboard objectives setdisplay sidebar died')).toContain('to show objective died');
    await expect
      .poll(() => packets)
      .toMatchObject([{ name: 'died', action: 0 }, { position: 1 }, { itemName: 'Alex', scoreName: 'died', value: 1 }]);
    await run('scoreboard objectives remove died');
    await expect.poll(() => packets.at(-1)).toMatchObject({ name: 'died', action: 1 });
  });
});
