// Usage: node tools/scripts/check-readers.mjs FOLDER
// For each world in the folder, fails unless the readers of containers, entities, players' files and statistics find what
// a plain reading of the files does, and a snapshot that is written out again has the same chunks and files.
import { build } from 'esbuild';
import { deepStrictEqual } from 'node:assert';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { chunksIn } from './anvil.mjs';

const ROOT = resolve(import.meta.dirname, '../..');
const folder = resolve(process.argv[2] ?? '');
const worlds = (existsSync(folder) ? readdirSync(folder) : []).filter((name) =>
  existsSync(join(folder, name, 'region')),
);
if (worlds.length === 0) {
  console.error('Give a folder that holds worlds, each with a region/: node tools/scripts/check-readers.mjs FOLDER');
  process.exit(2);
}

// Inside the checkout, so that the bundle finds the packages.
const scratch = mkdtempSync(join(ROOT, 'dist', '.check-readers-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
await build({
  entryPoints: [join(ROOT, 'libs/world/src/index.ts')],
  external: ['prismarine-nbt', 'minecraft-data'],
  banner: {
    js: "import { createRequire as requireOf } from 'node:module'; const require = requireOf(import.meta.url);",
  },
  bundle: true,
  platform: 'node',
  format: 'esm',
  outfile: join(scratch, 'world.mjs'),
});
const product = await import(pathToFileURL(join(scratch, 'world.mjs')));

const add = (counts, key, count) => (counts[key] = (counts[key] ?? 0) + count);
const total = (counts) => Object.values(counts).reduce((a, b) => a + b, 0);

/** Knows no layout: whatever has an id and a count is a stack. Trades only name items, and nobody has dug up the buried ones. */
function stacksUnder(value, counts, prefix) {
  if (typeof value !== 'object' || value.id === 'minecraft:brushable_block') return counts;
  const count = value.count ?? value.Count;
  if (typeof value.id === 'string' && count > 0) add(counts, prefix + value.id, count);
  for (const [key, inner] of Object.entries(value))
    if (!['Offers', 'Passengers', 'minecraft:charged_projectiles'].includes(key)) stacksUnder(inner, counts, prefix);
  return counts;
}

async function checkRegions(world, layout) {
  const [expected, found] = [0, 1].map(() => ({ types: {}, items: {} }));
  const note = (data) => {
    add(expected.types, data.id, 1);
    stacksUnder(data, expected.items, `${(data.Pos ?? [data.x, data.y, data.z]).map(Math.floor).join(' ')} `);
    data.Passengers?.forEach(note);
  };
  for (const kind of ['region', 'entities'])
    for (const tag of chunksIn(join(world, kind))) {
      const list = tag.value.block_entities ?? tag.value.Entities;
      if (list) nbt.simplify(list).forEach(note);
    }
  const index = new product.WorldIndex();
  await index.refresh(layout.regions);
  for (const { types, holders } of index.chunks()) {
    for (const [type, count] of types) add(found.types, type, count);
    for (const { x, y, z, items } of holders)
      for (const [id, count] of items) add(found.items, `${x} ${y} ${z} ${id}`, count);
  }
  deepStrictEqual([found, index.gaps], [expected, []]);
  return `${total(found.types)} block entities and entities with ${total(found.items)} items`;
}

async function checkPlayers(world) {
  const files = new product.PlayerFiles(product.filesIn(world));
  const uuids = await files.uuids('data');
  deepStrictEqual(uuids.length > 0, existsSync(join(world, 'playerdata')));
  let [items, counters] = [0, 0];
  for (const uuid of uuids) {
    const plain = nbt.simplify(
      nbt.parseUncompressed(gunzipSync(readFileSync(join(world, 'playerdata', `${uuid}.dat`)))),
    );
    const { value } = await files.data(uuid);
    const owned = Object.fromEntries(product.itemsHeldBy(value));
    for (const [id, count] of product.countStacks(value.entries.get('EnderItems')?.items ?? [])) add(owned, id, count);
    deepStrictEqual(owned, stacksUnder(plain, {}, ''));
    deepStrictEqual(Object.values(product.positionOfData(value)), plain.Pos.map(Math.floor));

    const { stats } = JSON.parse(readFileSync(join(world, 'stats', `${uuid}.json`), 'utf8'));
    const rows = Object.entries(stats).flatMap(([group, all]) =>
      Object.entries(all).map(([name, count]) => [`${group}:${name}`.replaceAll('minecraft:', ''), count]),
    );
    deepStrictEqual((await files.statistics(uuid)).value, new Map(rows));
    [items, counters] = [items + total(owned), counters + rows.length];
  }
  return `${uuids.length} players with ${items} items and ${counters} statistics`;
}

async function checkSnapshot(world, layout) {
  const [store, copy, id] = [
    new product.SnapshotStore(join(scratch, randomUUID())),
    join(scratch, randomUUID()),
    randomUUID(),
  ];
  await product.takeSnapshot(store, { id, layout, isScheduled: false, maxBytes: Infinity, requireRoom() {} });
  await product.exportSnapshot(await store.open(id), copy);
  const paths = readdirSync(world, { recursive: true }).filter((path) => statSync(join(world, path)).isFile());
  const chunksOf = (file) =>
    Array.from({ length: file.length > 0 ? 1024 : 0 }, (_, slot) => {
      const start = file.readUIntBE(4 * slot, 3) * 4096;
      return start && [file.readUInt32BE(4096 + 4 * slot), file.subarray(start, start + 4 + file.readUInt32BE(start))];
    });
  for (const path of paths) {
    const [before, after] = [world, copy].map((root) => readFileSync(join(root, path)));
    deepStrictEqual(...(path.endsWith('.mca') ? [chunksOf(after), chunksOf(before)] : [after, before]), path);
  }
  return `${paths.length} files through a snapshot`;
}

for (const name of worlds) {
  const [world, layout] = [join(folder, name), await product.layoutOf(folder, name)];
  const parts = [await checkRegions(world, layout), await checkPlayers(world), await checkSnapshot(world, layout)];
  console.log(`${name}: no difference in ${parts.join(', ')}`);
}
