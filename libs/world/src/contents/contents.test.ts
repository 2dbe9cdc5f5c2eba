import { parseSnbt, toPlainValue } from '@lodewright/minecraft';
import fc from 'fast-check';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { afterAll, expect, it } from 'vitest';
import { pickFields } from '../nbt/pick-fields.ts';
import { writeRegion } from '../regions/anvil.ts';
import { itemsHeldBy } from './item-counts.ts';
import { filesIn, PlayerFiles } from './player-files.ts';
import { WorldIndex } from './world-index.ts';

const UUID = '00000000-0000-4000-8000-000000000001';
const scratch = mkdtempSync(join(tmpdir(), 'lodewright-contents-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function write(path, content, seconds = 1_000) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), content);
  utimesSync(join(scratch, path), seconds, seconds);
}

function raw(value) {
  if (Array.isArray(value))
    return nbt.list({ type: raw(value[0] ?? {}).type, value: value.map((each) => raw(each).value) });
  if (typeof value !== 'object') return typeof value === 'string' ? nbt.string(value) : nbt.int(value);
  return nbt.comp(Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, raw(inner)])));
}
const binary = (value) => nbt.writeUncompressed(raw(value));

it.each([
  [
    '1.20.1',
    '{Items:[{id:"a:gem",Count:3b},{id:"a:box",Count:1b,tag:{BlockEntityTag:{Items:[{id:"a:bag",Count:1b,tag:{Items:[{id:"a:gem",Count:4b}]}}]}}}]}',
  ],
  [
    '1.20.5',
    '{Items:[{id:"a:gem",count:3},{id:"a:box",components:{"minecraft:container":[{slot:0,item:{id:"a:bag",components:{"minecraft:bundle_contents":[{id:"a:gem",count:4}]}}}]}}]}',
  ],
  ['1.21.5', '{Inventory:[{id:"a:box"}],equipment:{offhand:{id:"a:gem",count:7},head:{id:"a:bag"}}}'],
])('counts the items of %s, with those in shulker boxes and bundles', (_, snbt) => {
  expect(Object.fromEntries(itemsHeldBy(parseSnbt(snbt)))).toEqual({ 'a:gem': 7, 'a:box': 1, 'a:bag': 1 });
});

it('picks the same fields as a whole parse, and refuses any NBT that is cut short', async () => {
  const key = fc.stringMatching(/^[a-c]{1,2}$/);
  const leaves = [nbt.byte(1), nbt.short(2), nbt.float(0.5), nbt.double(4), nbt.string('é\n'), nbt.intArray([1, 2])];
  const more = [
    nbt.byteArray([9]),
    nbt.list({ type: 'string', value: ['a', 'bc'] }),
    nbt.list({ type: 'short', value: [1] }),
  ];
  const { root } = fc.letrec((tie) => ({
    root: fc.dictionary(key, tie('tag'), { maxKeys: 5, noNullPrototype: true }),
    tag: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...leaves, ...more),
      tie('root').map((fields) => nbt.comp(fields)),
      fc.array(tie('root'), { minLength: 1, maxLength: 3 }).map((value) => nbt.list({ type: 'compound', value })),
    ),
  }));
  const check = async (fields, names, cut) => {
    const bytes = nbt.writeUncompressed(
      nbt.comp({ long: nbt.long([0, 1]), longs: nbt.longArray([[0, 1]]), ...fields }),
    );
    const wanted = Object.entries(nbt.simplify(nbt.comp(fields))).filter(([name]) => names.includes(name));
    expect(toPlainValue(await pickFields(bytes, names))).toEqual(Object.fromEntries(wanted));
    await expect(pickFields(bytes.subarray(0, cut % bytes.length), names)).rejects.toThrow(RangeError);
  };
  await fc.assert(fc.asyncProperty(root, fc.array(key), fc.nat(), check), { seed: 21 });
});

it('indexes containers and entities, tells of damaged chunks, and follows changes', async () => {
  const chunk = (slot, time, value) => ({
    slot,
    time,
    record: Buffer.concat([Buffer.of(2), deflateSync(binary(value))]),
  });
  const chest = (count) => ({ block_entities: [{ id: 'chest', x: -500, y: 5, z: 3, Items: [{ id: 'gem', count }] }] });
  const cart = { id: 'cart', Pos: [1, 2, 3], Passengers: [{ id: 'mule', Pos: [1, 3, 3], Items: [{ id: 'gem' }] }] };
  write('a/region/r.-1.0.mca', writeRegion([chunk(0, 10, chest(5)), { slot: 1, time: 10, record: Buffer.of(2, 0) }]));
  write('a/entities/r.0.0.mca', writeRegion([chunk(0, 10, { Entities: [cart] })]));
  write('a/region/r.5.5.mca', '');
  const index = new WorldIndex();
  const gems = async () => {
    await index.refresh(new Map([['overworld', join(scratch, 'a/region')]]));
    const holders = [...index.chunks()].flatMap((each) => each.holders);
    return Object.fromEntries(holders.map(({ type, x, y, items }) => [`${type} ${x} ${y}`, items.get('gem')]));
  };
  expect(await gems()).toEqual({ 'chest -500 5': 5, 'mule 1 3': 1 });
  expect(index.gaps).toEqual(['1 chunks are damaged or were being written.']);

  write('a/region/r.-1.0.mca', writeRegion([chunk(0, 1_500, chest(9))]), 2_000);
  rmSync(join(scratch, 'a/entities'), { recursive: true });
  expect([await gems(), index.gaps]).toEqual([{ 'chest -500 5': 9 }, []]);
});

it.each([
  ['until 1.21.11', 'playerdata', 'stats'],
  ['from 26.1', 'players/data', 'players/stats'],
])("reads players' files where they lie %s", async (world, data, stats) => {
  write(`${world}/${data}/${UUID}.dat`, gzipSync(binary({ XpLevel: 3, recipeBook: {} })));
  write(`${world}/${data}/${UUID}.dat_old`, '');
  write(`${world}/${stats}/${UUID}.json`, '\uFEFF{"stats":{"minecraft:custom":{"minecraft:play_one_minute":40}}}\r\n');
  const files = new PlayerFiles(filesIn(join(scratch, world)));
  expect(await files.uuids('data')).toEqual([UUID]);
  expect(toPlainValue((await files.data(UUID)).value)).toEqual({ XpLevel: 3 });
  expect(await files.statistics(UUID)).toEqual({ value: new Map([['custom:play_time', 40]]), savedAt: 1_000_000 });

  write(`${world}/${data}/${UUID}.dat`, 'torn');
  await expect(files.data(UUID)).rejects.toThrow('is damaged');
});
