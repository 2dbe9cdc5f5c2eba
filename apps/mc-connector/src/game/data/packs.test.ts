import { BOOK_FILES, buildBook, ByteBudget, LIMITS, readArchive } from '@lodewright/game-data';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { expect, it, onTestFinished } from 'vitest';
import { Registries } from '../registries/registries.ts';
import { GameData } from './game-data.ts';

const bytesOf = (content) => (Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content)));
const fields = (...pairs) =>
  Buffer.concat(pairs.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer).subarray(0, size)));

function zip(files, declaredSize) {
  const [bodies, index] = [[], []];
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), bytesOf(content)];
    const packed = deflateRawSync(plain);
    const sizes = fields([4, crc32(plain)], [4, packed.length], [4, declaredSize ?? plain.length], [4, name.length]);
    const shared = Buffer.concat([fields([2, 20], [2, 0], [2, 8], [4, 0]), sizes]);
    const offset = fields([4, Buffer.concat(bodies).length]);
    index.push(fields([4, 0x02014b50], [2, 20]), shared, Buffer.alloc(10), offset, name);
    bodies.push(fields([4, 0x04034b50]), shared, name, packed);
  }
  const [body, directory, count] = [Buffer.concat(bodies), Buffer.concat(index), Object.keys(files).length];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, directory.length], [4, body.length], [2, 0]);
  return Buffer.concat([body, directory, end]);
}

const gameJar = (id, more = {}) => zip({ 'version.json': { id }, 'data/minecraft/tags/item/a.json': {}, ...more });

function serverWith(version, files) {
  const directory = files && mkdtempSync(join(tmpdir(), 'lodewright-packs-'));
  if (directory) onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [path, content] of Object.entries(files ?? {})) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), bytesOf(content));
  }
  const config = { settings: { directory }, properties: async () => ({ levelName: 'main' }), onChange() {} };
  const gameVersion = { get: async () => version, onChange() {} };
  const data = new GameData(config, gameVersion, { onConnect() {} });
  return { data, registries: new Registries(data, gameVersion) };
}

it("lists each version's own ids", async () => {
  const [old, recent] = await Promise.all(['1.20.1', '1.21.2'].map((version) => serverWith(version).registries.all()));
  expect([old, recent].map(({ ids }) => ids.has('item', 'minecraft:mace'))).toEqual([false, true]);
  expect(old.ids.get('mob_effect')).toContain('minecraft:unluck');
  expect(recent).toMatchObject({ sourceVersion: '1.21.3', note: undefined });
});

it('says when its ids are older than the server', async () => {
  expect((await serverWith('29.1').registries.all()).note).toMatch(/older than the server's 29.1/);
});

it("adds a newer game's ids and wording from inside Mojang's launcher jar, and passes over a stale jar", async () => {
  const language = { 'item.minecraft.ruby': 'Ruby', 'block.minecraft.set_spawn': 'Respawn point set' };
  const { data, registries } = serverWith('29.1', {
    'versions/1.21.4/server-1.21.4.jar': gameJar('1.21.4'),
    'server.jar': zip({
      'META-INF/versions/29.1/server-29.1.jar': gameJar('29.1', {
        'assets/minecraft/lang/en_us.json': language,
        'data/minecraft/worldgen/biome/moon.json': {},
        'data/minecraft/loot_table/blocks/ruby_block.json': { entries: [{ name: 'minecraft:ruby_block' }] },
      }),
    }),
  });
  const { ids, sourceVersion } = await registries.all();
  expect(sourceVersion).toBe('29.1');
  expect(ids.get('item')).toEqual(
    expect.arrayContaining(['minecraft:stone', 'minecraft:ruby', 'minecraft:ruby_block']),
  );
  expect(ids.get('worldgen/biome')).toContain('minecraft:moon');
  expect(ids.has('block', 'minecraft:set_spawn')).toBe(false);
  expect(await data.language()).toEqual(new Map(Object.entries(language)));
});

it('adds the ids of mods, nested mods and datapacks, and counts what it skips', async () => {
  const { registries } = serverWith('1.20.1', {
    'mods/broken.jar': Buffer.from('not a zip'),
    'mods/cogs.jar': zip({
      'assets/cogs/blockstates/cog.json': {},
      'assets/cogs/models/item/cog.json': {},
      'assets/cogs/sounds.json': Buffer.from('{broken'),
      'META-INF/jars/inner.jar': zip({ 'assets/inner/lang/en_us.json': { 'entity.inner.robot': 'Robot' } }),
    }),
    'main/datapacks/plain/pack.mcmeta': {},
    'main/datapacks/plain/data/sky/dimension/isles.json': {},
    'main/datapacks/zipped.zip': zip({ 'data\\sky\\recipes\\cloud.json': {}, 'data/sky/recipes/Not An Id.json': {} }),
  });
  const { ids, note } = await registries.all();
  const added = [...ids.byRegistry].flatMap(([name, all]) =>
    [...all].filter((id) => !id.startsWith('minecraft:')).map((id) => `${name} ${id}`),
  );
  expect(added.sort()).toEqual([
    'block cogs:cog',
    'dimension sky:isles',
    'entity_type inner:robot',
    'item cogs:cog',
    'recipe sky:cloud',
  ]);
  expect(note).toMatch(/^1 of the server's jars/);
  expect(await registries.vouchFor('item', 'cogs:cog')).toBe('cogs:cog');
  expect(await registries.vouchFor('item', 'minecraft:ignore_all_rules')).not.toBe('minecraft:ignore_all_rules');
});

const recipe = (ingredient, item) => ({ type: 'crafting_shapeless', ingredients: [ingredient], result: { item } });

async function cellsFor(item, version, files) {
  const { data } = buildBook(await serverWith(version, files).data.packs(BOOK_FILES), version);
  return data.recipes.filter(({ output }) => output.item === item).map(({ cells }) => cells[0]);
}

it("skips the datapacks that are switched off, and lays the rest in the world's order", async () => {
  const pack = (name, item) => zip({ [`data/sky/recipe/${name}.json`]: recipe({ item }, 'sky:cloud') });
  const lists = { Enabled: ['vanilla', 'file/b.zip', 'file/a.zip'], Disabled: ['file/off.zip'] };
  const packs = Object.entries(lists).map(([key, ids]) => [key, nbt.list(nbt.string(ids))]);
  const level = nbt.comp({ Data: nbt.comp({ DataPacks: nbt.comp(Object.fromEntries(packs)) }) });
  const files = {
    'main/level.dat': gzipSync(nbt.writeUncompressed(level)),
    'main/datapacks/a.zip': pack('cloud', 'apple'),
    'main/datapacks/b.zip': pack('cloud', 'bone'),
    'main/datapacks/off.zip': pack('off', 'obsidian'),
    'main/datapacks/new.zip': pack('new', 'netherrack'),
  };
  expect(await cellsFor('sky:cloud', '1.21.4', files)).toEqual([['apple'], ['netherrack']]);
  const damaged = serverWith('1.21.4', { ...files, 'main/level.dat': Buffer.from('torn') });
  expect((await damaged.data.packs(BOOK_FILES)).warnings).toEqual([
    'Skipped level.dat: it cannot be read, so every datapack counts as switched on.',
  ]);
});

it.each([
  ['1.20.1', 'forge', 'minecraftforge/forge', '1.20.1-47.10.0', ['1.20.1-47.9.0', '1.20.4-49.0.1']],
  ['1.21', 'c', 'neoforged/neoforge', '21.0.167', ['21.1.77']],
  ['26.1.2', 'c', 'neoforged/neoforge', '26.1.2.7', ['26.1.0.5']],
])("takes the tags of a mod's recipes from the loader's jar for %s", async (version, space, folder, build, stale) => {
  const jar = (number, item) => [
    `libraries/net/${folder}/${number}/${folder.split('/')[1]}-${number}-universal.jar`,
    zip({ [`data/${space}/tags/items/ingots/iron.json`]: { values: [item, 'cogs:scrap'] } }),
  ];
  const files = {
    ...Object.fromEntries([jar(build, 'minecraft:iron_ingot'), ...stale.map((number) => jar(number, 'dirt'))]),
    'mods/cogs.jar': zip({
      [`data/${space}/tags/items/ingots/iron.json`]: { values: ['cogs:iron'], remove: ['cogs:scrap'] },
      'data/cogs/recipes/cog.json': recipe({ tag: `${space}:ingots/iron` }, 'cogs:cog'),
    }),
  };
  expect(await cellsFor('cogs:cog', version, files)).toEqual([['iron_ingot', 'cogs:iron']]);
});

it("takes Fabric's tags from inside Fabric API", async () => {
  const tags = zip({ 'data/c/tags/item/gems/shiny.json': { values: ['diamond'] } });
  const files = {
    'mods/fabric-api.jar': zip({ 'META-INF/jars/fabric-convention-tags-v2.jar': tags }),
    'mods/cogs.jar': zip({ 'data/cogs/recipe/cog.json': recipe('#c:gems/shiny', 'cogs:cog') }),
  };
  expect(await cellsFor('cogs:cog', '1.21.4', files)).toEqual([['diamond']]);
});

it.each([
  ['forge:ingots/iron', 'iron_ingot'],
  ['forge:gems/lapis', 'lapis_lazuli'],
  ['c:rods/wooden', 'stick'],
  ['c:gold_ingots', 'gold_ingot'],
  ['c:strings', 'string'],
])("knows %s without the loader's jar", async (tag, item) => {
  const files = { 'mods/cogs.jar': zip({ 'data/cogs/recipes/cog.json': recipe({ tag }, 'cogs:cog') }) };
  expect(await cellsFor('cogs:cog', '1.20.1', files)).toEqual([[item]]);
});

it('refuses an archive that unpacks to too much, whatever it declares', async () => {
  const everything = { read: () => true };
  const bomb = { 'a.json': Buffer.alloc(LIMITS.fileBytes + 1) };
  await expect(readArchive(zip(bomb), everything)).rejects.toThrow('over 16 MB');
  await expect(readArchive(zip(bomb, 10), everything)).rejects.toThrow('damaged');
  await expect(readArchive(zip({ a: 'abc', b: 'abc' }), everything, new ByteBudget(8))).rejects.toThrow('unpack to');
});
