import fc from 'fast-check';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Vec3 } from 'vec3';
import { afterEach, describe, expect, it } from 'vitest';
import { until } from '../testing/playground.ts';
import { WorldWriter } from '../testing/saved-world.ts';
import { ServerProcess } from '../testing/server-process.ts';
import { unpackLz4 } from './lz4.ts';
import { examine } from './original.ts';
import { part, parts, RegionReader } from './region-reader.ts';

const [V1_17_1, V1_18_2, V1_20_6, V26_1] = [2730, 2975, 3839, 4786];
const COW = '00000001-0000-0002-0000-000300000004';
const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

function newWorld(dataVersion) {
  const folder = mkdtempSync(join(tmpdir(), 'saved-world-'));
  cleanUps.push(() => rmSync(folder, { recursive: true }));
  return new WorldWriter(folder, dataVersion);
}

async function open(world, ...flags) {
  const server = await ServerProcess.onWorld(world.folder, ...flags);
  cleanUps.push(() => server.remove());
  return server;
}

const floorOf = (name) => (x, y) => (y === 64 ? name : 'air');
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .map((path) => [path, statSync(path).mtimeMs, statSync(path).isFile() && readFileSync(path, 'hex')]);

/** More than 16 kinds, so that an index has 5 bits and some span the halves of a long. */
const ROW = ['grass', 'chain[axis=x]', 'oak_leaves[distance=1,persistent=true]', 'oak_sign', 'chest', 'cogs:cog'];
const homestead = (x, y, z) =>
  y === 64 ? 'dirt' : y === 65 && z === 0 ? (ROW[x] ?? 'air') : y === 70 && z === 1 ? `light[level=${x}]` : 'air';

/** A lake at its spawn, a chunk of land beside it, and one that the game had only begun. */
function oldWorld() {
  const world = newWorld(V1_18_2);
  const sign = `{id:"minecraft:sign",x:1619,y:65,z:0,Text1:'{"text":"Home"}',Text2:'""',Text3:'""',Text4:'""'}`;
  const sword = `{Slot:0b,id:"minecraft:iron_sword",Count:1b,tag:{Damage:7,display:{Name:'{"text":"Edge"}'}}}`;
  const chest = `{id:"minecraft:chest",x:1620,y:65,z:0,Items:[${sword},{Slot:1b,id:"minecraft:grass",Count:5b}]}`;
  world.levelDat('SpawnX:1608,SpawnY:65,SpawnZ:8,Difficulty:0b,GameRules:{keepInventory:"true",randomTickSpeed:"0"}');
  world.chunks([
    { x: 100, z: 0, block: floorOf('water') },
    { x: 101, z: 0, block: homestead, more: `block_entities:[${sign},${chest}]` },
    { x: 102, z: 0, block: floorOf('gold_block'), status: 'carvers' },
  ]);
  world.chunks([{ x: 0, z: 0, block: floorOf('magma_block') }], 'DIM-1/region');
  world.entities(
    101,
    0,
    `{id:"minecraft:cow",UUID:[I;1,2,3,4],Pos:[1625.5d,65d,9.5d],NoAI:1b,CustomName:'{"text":"Daisy"}'}`,
    '{id:"minecraft:boat",Type:"birch",UUID:[I;5,6,7,8],Pos:[1627.5d,65d,9.5d]}',
  );
  return world;
}

describe('a world of 1.18', () => {
  it.each([
    [[], '1.20.1', ['grass', 'chain'], 'boat'],
    [['--version', '1.21.11'], '1.21.11', ['short_grass', 'iron_chain'], 'birch_boat'],
  ])('opens with %j on %s, under the names of that version', async (flags, version, renamed, boat) => {
    const server = await open(oldWorld(), ...flags);
    expect(server.version).toBe(version);
    const bot = await server.join('Steve');
    cleanUps.push(() => bot.end());
    const at = (x, y, z) => bot.blockAt(new Vec3(x, y, z));
    await until(() => at(1600, 64, 0) && at(1616, 64, 0) && at(1632, 64, 0));

    expect(bot.entity.position.floored()).toMatchObject({ x: 1616, y: 65 });
    expect(ROW.map((_, x) => at(1616 + x, 65, 0).name)).toEqual([...renamed, 'oak_leaves', 'oak_sign', 'chest', 'air']);
    expect(at(1617, 65, 0).getProperties()).toMatchObject({ axis: 'x', waterlogged: false });
    expect(at(1618, 65, 0).getProperties()).toMatchObject({ persistent: true, waterlogged: false });
    const levels = Array.from({ length: 16 }, (_, x) => Number(at(1616 + x, 70, 1).getProperties().level));
    expect(levels).toEqual([...levels.keys()]);
    const biomes = [1616, 1620].map((x) => bot.registry.biomes[bot.world.getBiome(new Vec3(x, 64, 0))].name);
    expect(biomes).toEqual(['desert', 'taiga']);
    expect([at(1632, 62, 0).name, at(1632, 64, 0).name]).toEqual(['grass_block', 'air']);
    expect(server.log).toContain('has no block cogs:cog, which is shown as air');

    const data = (holder) => server.rcon.run(`data get ${holder}`);
    expect(await data('block 1619 65 0 front_text.messages[0]')).toContain('Home');
    expect(await data('block 1620 65 0 Items[1].id')).toContain(`minecraft:${renamed[0]}"`);
    expect(await data('block 1620 65 0 Items[0]')).toMatch(
      version === '1.20.1'
        ? /Damage: 7/
        : /(?=.*"minecraft:damage": 7)(?=.*"minecraft:custom_name": (\{text: )?"Edge")/,
    );
    expect(await data(`entity ${COW} Pos`)).toBe('Daisy has the following entity data: [1625.5d, 65.0d, 9.5d]');
    await until(() => Object.values(bot.entities).some(({ name }) => name === boat));
    expect(await server.rcon.run('difficulty')).toContain('Peaceful');
    await server.rcon.run('execute in the_nether run forceload add 0 0');
    await until(
      async () => (await server.rcon.run('execute in the_nether if block 0 64 0 magma_block')) === 'Test passed',
    );
  });

  it('keeps changes in its own save and region files, and never writes the original', async () => {
    const world = oldWorld();
    const before = contentsOf(world.folder);
    const server = await open(world);
    const shown = (x) => {
      const sections = parts(part(new RegionReader(join(server.directory, 'world/region')).read(x, 0), 'sections'));
      return sections
        .flatMap((one) => parts(part(part(one, 'block_states'), 'palette')))
        .map((one) => part(one, 'Name').value);
    };
    expect(shown(100)).toContain('minecraft:water');

    await server.rcon.run('forceload add 12000000 0');
    await until(async () => (await server.rcon.run('setblock 12000000 100 0 stone')).startsWith('Changed'));
    await server.rcon.run('setblock 1620 66 5 diamond_block');
    await until(async () => (await server.rcon.run(`kill ${COW}`)).startsWith('Killed'));
    await until(async () => (await server.rcon.run(`execute if entity ${COW}`)) === 'Test failed');
    await server.stop();
    expect(shown(101)).toEqual(expect.arrayContaining(['minecraft:diamond_block', 'minecraft:chain']));
    expect(contentsOf(world.folder)).toEqual(before);

    await (await server.start('--world', 'flat')).stop();
    expect(shown(101)).toEqual([]);
    utimesSync(join(world.folder, 'level.dat'), 1000, 1000);
    await server.start('--world', world.folder);
    expect(shown(101)).toContain('minecraft:diamond_block');
    expect(await server.rcon.run('execute if block 1620 66 5 diamond_block')).toBe('Test passed');
    await until(async () => (await server.rcon.run('execute if entity @e[type=boat]')).endsWith('count: 1'));
    expect(await server.rcon.run(`execute if entity ${COW}`)).toBe('Test failed');
    expect(server.log).toContain('has changed since it was copied');
  });
});

/** lz4-java's stream with one block, of one sequence that is all literals. */
function lz4(plain) {
  const header = (packed, size) => {
    const bytes = Buffer.concat([Buffer.from('LZ4Block\x26'), Buffer.alloc(12)]);
    bytes.writeUInt32LE(packed, 9);
    bytes.writeUInt32LE(size, 13);
    return bytes;
  };
  const rest = plain.length - 15;
  const block = Buffer.from([0xf0, ...Array(Math.floor(rest / 255)).fill(255), rest % 255, ...plain]);
  return [4, Buffer.concat([header(block.length, plain.length), block, header(0, 0)])];
}

it('opens LZ4 regions with no level.dat, in the middle of the saved land, and refuses an older version', async () => {
  const world = newWorld(V1_20_6);
  const plans = [0, 1, 2].flatMap((x) => [0, 1, 2].map((z) => ({ x: x - 20, z, block: floorOf('sandstone') })));
  world.chunks(plans, 'region', lz4);
  const server = await open(world);
  expect(server.version).toBe('1.20.6');
  expect(await server.rcon.run('execute if block ~ ~-1 ~ sandstone run setblock ~ ~ ~ torch')).toContain(
    '-296, 65, 24',
  );

  const older = await open(world, '--version', '1.20.1');
  expect([await older.exited, older.stderr]).toEqual([
    78,
    expect.stringMatching(/newer than Minecraft 1\.20\.1\. .* 1\.20\.6/),
  ]);
});

it('repeats what an LZ4 match points at, and stays within its limit on any bytes', () => {
  const stream = (block, size) =>
    Buffer.from([
      ...Buffer.from('LZ4Block\x26'),
      block.length,
      0,
      0,
      0,
      size,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      ...block,
      ...lz4(Buffer.alloc(15))[1].subarray(-21),
    ]);
  expect(unpackLz4(stream([0x22, 97, 98, 2, 0, 0x10, 99], 9), 100).toString()).toBe('ababababc');
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40 }), fc.nat(255), (block, size) => {
      try {
        return unpackLz4(stream(block, size), 100).length === size && size <= 100;
      } catch (error) {
        return error instanceof Error;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('a folder that cannot be opened', () => {
  const land = [{ x: 0, z: 0, block: floorOf('dirt') }];

  it.each([
    ['is no world: it has no region files', V1_20_6, (world) => world.file('region/r.0.0.mca', '')],
    ['Did you mean', V1_20_6, (world) => world.chunks(land, 'world/region')],
    ['is a Bedrock Edition world', V1_20_6, (world) => world.file('db/CURRENT', 'MANIFEST-000002')],
    ['older than 1.18', V1_17_1, (world) => world.chunks(land)],
    ['older than 1.18', V1_17_1, (world) => world.file('region/r.0.0.mcr', 'x')],
    ['ends at 1.21.11', V26_1, (world) => world.chunks(land, 'dimensions/minecraft/overworld/region')],
    ['files are damaged', V1_20_6, (world) => world.chunks(land, 'region', (plain) => [2, plain])],
    ['level.dat is damaged', V1_20_6, (world) => world.file('level.dat', 'torn')],
  ])('is told apart by "%s"', (words, dataVersion, write) => {
    const world = newWorld(dataVersion);
    write(world);
    expect(() => examine(world.folder)).toThrow(words);
  });

  it('ends the start with one line, before anything is written', async () => {
    const server = await open({ folder: join(newWorld(V1_20_6).folder, 'typo') });
    expect([await server.exited, server.stderr]).toEqual([
      78,
      expect.stringMatching(/^.*typo does not exist\. Give .*\n$/),
    ]);
    expect(readdirSync(server.directory)).toEqual([]);
  });
});
