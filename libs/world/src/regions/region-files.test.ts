import { readGameData } from '@lodewright/game-data';
import { printBlockState } from '@lodewright/minecraft';
import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Blocks } from '../blocks/block-states.ts';
import { decompressLz4 } from './lz4.ts';
import { readChunk } from './region-files.ts';
import { regionFolderOf } from './region-folder.ts';

// Both were written by lz4-java 1.8.0's LZ4BlockOutputStream, as the game's chunks are.
const LZ4_TEXT = Buffer.from(
  'TFo0QmxvY2smGwEAAAAAAQDKs4ED/wFtaW5lY3JhZnQ6c3RvbmUsEAD/////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////////2FB0b25lLExaNEJsb2NrJkQAAADNBwAABpGGBv8BbWluZWNyYWZ0OnN0b25lLBAA////////Yx9hAQD/GfASdGhlIHF1aWNrIGJyb3duIGZveCBqdW1wcyBvdmVyIGl0TFo0QmxvY2sWAAAAAAAAAAAAAAAA',
  'base64',
);
const LZ4_CHUNK = Buffer.from(
  'TFo0QmxvY2smkwAAAOYCAABramsL8U0KAAADAAtEYXRhVmVyc2lvbgAADv0IAAZTdGF0dXMADm1pbmVjcmFmdDpmdWxsCQAIc2VjdGlvbnMKAAAAAQEAAVkECgAMYmxvY2tfc3RhdGVzCQAHcGFsZXR0ZSMAlggABE5hbWUAFEoAUWdvbGRfMwD/AwAAAAgAB3BhZGRpbmcCWGFiYwMA//9AUGNhYmMATFo0QmxvY2sWAAAAAAAAAAAAAAAA',
  'base64',
);

const blocks = new Blocks(readGameData('26.1', 'blocks'));
const strings = (fields) => nbt.comp(Object.fromEntries(Object.entries(fields).map(([k, v]) => [k, nbt.string(v)])));

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-regions-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A region whose only chunk is 0, 0. */
function region(kind, body) {
  const head = Buffer.alloc(8197);
  head.writeUInt32BE(2 * 256 + Math.min(255, Math.ceil((body.length + 5) / 4096)));
  head.writeUInt32BE(body.length + 1, 8192);
  head.writeUInt8(kind, 8196);
  return Buffer.concat([head, body]);
}

/** At y 64, the block at x is the palette's entry number x. */
function chunk(palette, more = {}) {
  const data = nbt.longArray(Array.from({ length: 256 }, (_, i) => [0, i === 0 ? 0x210 : 0]));
  const section = { Y: nbt.byte(4), block_states: nbt.comp({ palette, data }) };
  const fields = { DataVersion: nbt.int(5010), Status: nbt.string('minecraft:full') };
  return nbt.writeUncompressed(nbt.comp({ ...fields, sections: nbt.list(nbt.comp([section])), ...more }));
}

async function firstThree(files) {
  const saved = await readChunk(folderWith(files), 0, 0, blocks);
  return [0, 1, 2].map((x) => printBlockState(saved.blockAt({ x, y: 64, z: 0 })).replace('minecraft:', ''));
}
const deflated = (bytes) => ({ 'r.0.0.mca': region(2, deflateSync(bytes)) });
const named = (...ids) => nbt.list(nbt.comp(ids.map((id) => ({ Name: nbt.string(`minecraft:${id}`) }))));
const ROCKS = ['stone', 'dirt', 'tuff'];

describe('palettes', () => {
  it("reads 26.3's bare ids as default states", async () => {
    const palette = nbt.list(nbt.string(['minecraft:stone', 'minecraft:oak_log', 'minecraft:block_of_tomorrow']));
    expect(await firstThree(deflated(chunk(palette)))).toEqual(['stone', 'oak_log[axis=y]', 'block_of_tomorrow']);
  });

  it("reads 26.3's mixed lists", async () => {
    const entries = [
      { '': nbt.string('minecraft:stone') },
      { id: nbt.string('minecraft:oak_slab'), properties: strings({ type: 'top' }) },
      { '': nbt.string('minecraft:oak_slab') },
    ];
    expect(await firstThree(deflated(chunk(nbt.list(nbt.comp(entries)))))).toEqual([
      'stone',
      'oak_slab[type=top,waterlogged=false]',
      'oak_slab[type=bottom,waterlogged=false]',
    ]);
  });

  it("gives a chunk that an older game saved the server's names", async () => {
    const found = await firstThree(deflated(chunk(named('grass', 'chain', 'stone'))));
    expect(found).toEqual(['short_grass', 'iron_chain[axis=y,waterlogged=false]', 'stone']);
  });

  it.each([
    ['an entry with other keys', chunk(nbt.list(nbt.comp([{ block: nbt.string('stone') }])))],
    [
      'states under another key',
      chunk(nbt.list(nbt.comp([{ id: nbt.string('oak_log'), state: strings({ axis: 'x' }) }]))),
    ],
    ['numbers for blocks', chunk(nbt.list(nbt.int([1, 2, 3])))],
    ['indexes of another width', chunk(named(...Array.from({ length: 17 }, () => 'stone')))],
    ['no sections', chunk(named(...ROCKS), { sections: nbt.int(0) })],
    ['no status', chunk(named(...ROCKS), { Status: nbt.int(0) })],
  ])('says that it does not know a format with %s', async (_, bytes) => {
    await expect(firstThree(deflated(bytes))).rejects.toThrow('does not know (data version 5010)');
  });

  it('tells land from before 1.18 from land that is not generated yet', async () => {
    await expect(firstThree(deflated(chunk(named(...ROCKS), { Level: nbt.comp({}) })))).rejects.toThrow('before 1.18');
    const unfinished = deflated(chunk(named(...ROCKS), { Status: nbt.string('minecraft:carvers') }));
    expect(await readChunk(folderWith(unfinished), 0, 0, blocks)).toBeUndefined();
  });
});

describe('storage', () => {
  const plain = chunk(named(...ROCKS));
  const huge = deflateSync(
    chunk(named(...ROCKS), { books: nbt.byteArray([...new Int8Array(randomBytes(1_100_000))]) }),
  );

  it.each([
    ['gzip', { 'r.0.0.mca': region(1, gzipSync(plain)) }],
    ['no compression', { 'r.0.0.mca': region(3, plain) }],
    ['a file of its own', { 'r.0.0.mca': region(130, Buffer.alloc(0)), 'c.0.0.mcc': huge }],
    ['more than 255 sectors, as Spigot writes it', { 'r.0.0.mca': region(2, huge) }],
  ])('reads a chunk with %s', async (_, files) => {
    expect(await firstThree(files)).toEqual(ROCKS);
  });

  it('reads LZ4, in the region and beside it', async () => {
    const gold = ['gold_block', 'gold_block', 'gold_block'];
    expect(await firstThree({ 'r.0.0.mca': region(4, LZ4_CHUNK) })).toEqual(gold);
    expect(await firstThree({ 'r.0.0.mca': region(132, Buffer.alloc(0)), 'c.0.0.mcc': LZ4_CHUNK })).toEqual(gold);
    expect(decompressLz4(LZ4_TEXT, 1e6).toString()).toBe(
      `${'minecraft:stone,'.repeat(4200)}${'a'.repeat(300)}the quick brown fox jumps over it`,
    );
  });

  it('stays within its limit on any damaged LZ4, or throws a RangeError', () => {
    expect(() => decompressLz4(LZ4_TEXT, 1000)).toThrow('over 1000 bytes');
    const place = fc.nat(LZ4_TEXT.length - 1);
    fc.assert(
      fc.property(place, fc.nat(255), fc.option(place), (at, value, end) => {
        const damaged = Buffer.from(LZ4_TEXT.subarray(0, end ?? undefined));
        damaged[at] = value;
        try {
          return decompressLz4(damaged, 100_000).length <= 100_000;
        } catch (error) {
          return error instanceof RangeError;
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each([
    ['type 127', { 'r.0.0.mca': region(127, plain) }],
    ['Linear format', { 'r.0.0.linear': 'x' }],
    ['damaged', { 'r.0.0.mca': region(130, Buffer.alloc(0)) }],
    ['damaged', { 'r.0.0.mca': region(2, plain) }],
    ['damaged', { 'r.0.0.mca': region(2, plain).subarray(0, 8192) }],
  ])('says "%s" of what it cannot read', async (words, files) => {
    await expect(firstThree(files)).rejects.toThrow(words);
  });
});

describe('folders', () => {
  const serverWith = (folders, more = {}) =>
    folderWith({ ...Object.fromEntries(folders.map((folder) => [`${folder}/r.0.0.mca`, ''])), ...more });
  const found = async (server, dimension) => {
    const folder = await regionFolderOf(server, 'main', dimension);
    return folder && relative(server, folder).replaceAll('\\', '/');
  };

  it.each([
    ['minecraft:overworld', 'main/region'],
    ['minecraft:the_nether', 'main/DIM-1/region'],
    ['minecraft:the_end', 'main_the_end/DIM1/region'],
    ['minecraft:overworld', 'main/dimensions/minecraft/overworld/region'],
    ['minecraft:creative', 'main/dimensions/minecraft/creative/region'],
    ['sky:isles', 'main/dimensions/sky/isles/region'],
    ['sky:isles', 'main_sky_isles/dimensions/sky/isles/region'],
    ['minecraft:my_plots', 'My Plots/region'],
    ['minecraft:hell', 'hell/DIM-1/region'],
  ])('finds %s in %s', async (dimension, folder) => {
    expect(await found(serverWith([folder, 'other/region']), dimension)).toBe(folder);
  });

  it("follows Bukkit's world container", async () => {
    const server = serverWith(['worlds/plots/region'], { 'bukkit.yml': 'settings:\n  world-container: worlds\n' });
    expect(await found(server, 'minecraft:plots')).toBe('worlds/plots/region');
  });

  it('passes over the copy that a move from Paper to vanilla left behind', async () => {
    const server = serverWith(['main_nether/DIM-1/region', 'main/DIM-1/region']);
    utimesSync(join(server, 'main_nether/DIM-1/region/r.0.0.mca'), 1000, 1000);
    expect(await found(server, 'minecraft:the_nether')).toBe('main/DIM-1/region');
  });

  it.each(['minecraft:main', 'minecraft:..', 'a:../../main', 'sky:other'])('finds none for %s', async (dimension) => {
    expect(await found(serverWith(['main/region', 'other/region']), dimension)).toBeUndefined();
  });
});
