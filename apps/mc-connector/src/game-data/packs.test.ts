import { ByteBudget, LIMITS, readArchive } from '@lodewright/game-data';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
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
  const attachment = { settings: { directory }, properties: async () => ({ levelName: 'main' }), onChange() {} };
  const gameVersion = { get: async () => version };
  const data = new GameData(attachment, gameVersion, { onConnect() {} });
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

it('refuses an archive that unpacks to too much, whatever it declares', async () => {
  const everything = { read: () => true };
  const bomb = { 'a.json': Buffer.alloc(LIMITS.fileBytes + 1) };
  await expect(readArchive(zip(bomb), everything)).rejects.toThrow('over 16 MB');
  await expect(readArchive(zip(bomb, 10), everything)).rejects.toThrow('damaged');
  await expect(readArchive(zip({ a: 'abc', b: 'abc' }), everything, new ByteBudget(8))).rejects.toThrow('unpack to');
});
