import { decode } from 'fast-png';
import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import nbt from 'prismarine-nbt';
import { afterAll, describe, expect, it } from 'vitest';
import { writeRegion } from '../regions/anvil.ts';
import { MAP_JOBS } from './map-jobs.ts';
import { Surface } from './surface.ts';
import { toPng } from './tile-image.ts';

const folder = mkdtempSync(join(tmpdir(), 'lodewright-map-'));
afterAll(() => rmSync(folder, { recursive: true }));

function longsOf(indices, bits, spans) {
  const perLong = Math.floor(64 / bits);
  const longs = new Array(Math.ceil(spans ? (indices.length * bits) / 64 : indices.length / perLong)).fill(0n);
  indices.forEach((value, index) => {
    const bit = spans ? index * bits : Math.floor(index / perLong) * 64 + (index % perLong) * bits;
    const shifted = BigInt(value) << BigInt(bit % 64);
    longs[bit >> 6] |= BigInt.asUintN(64, shifted);
    if (shifted >> 64n) longs[(bit >> 6) + 1] |= shifted >> 64n;
  });
  return nbt.longArray(longs.map((long) => [Number(BigInt.asIntN(32, long >> 32n)), Number(BigInt.asIntN(32, long))]));
}

/** `unused` lengthens each palette, and so each index. */
function chunkOf(blockAt, { format = '1.18', sections = [4], unused = 0, biome = 'plains', status = 'full' } = {}) {
  const written = sections.map((y) => {
    const names = Array.from({ length: 4096 }, (_, at) => blockAt(at & 15, y * 16 + (at >> 8), (at >> 4) & 15));
    const ids = [...Array.from({ length: unused }, (_, index) => `unused_${index}`), ...new Set(names)];
    const indices = names.map((name) => ids.lastIndexOf(name));
    const data = longsOf(indices, Math.max(4, Math.ceil(Math.log2(ids.length))), format === '1.13');
    const full = ids.map((id) => `minecraft:${id}`);
    const palette = nbt.list(
      format === '26.3' ? nbt.string(full) : nbt.comp(full.map((id) => ({ Name: nbt.string(id) }))),
    );
    if (['1.13', '1.16'].includes(format)) return { Y: nbt.byte(y), Palette: palette, BlockStates: data };
    const biomes = nbt.comp({ palette: nbt.list(nbt.string([`minecraft:${biome}`])) });
    return { Y: nbt.byte(y), block_states: nbt.comp({ palette, ...(ids.length > 1 && { data }) }), biomes };
  });
  const [Status, list] = [nbt.string(status), nbt.list(nbt.comp(written))];
  const fields = written[0].Palette ? { Level: nbt.comp({ Status, Sections: list }) } : { Status, sections: list };
  return nbt.writeUncompressed(nbt.comp(fields));
}

/** The chunks lie side by side, from west to east. */
function regionOf(...chunks) {
  const path = join(folder, 'r.0.0.mca');
  const records = chunks.map((bytes, slot) => ({
    slot,
    time: 1,
    record: Buffer.concat([Buffer.of(2), deflateSync(bytes)]),
  }));
  writeFileSync(path, writeRegion(records));
  return { path, x: 0, z: 0 };
}

function pixelsOf(png) {
  const { data, width, height } = decode(png, { checkCrc: true });
  expect([width, height]).toEqual([512, 512]);
  return (x, z) => [...data.subarray((z * 512 + x) * 4, (z * 512 + x + 1) * 4)];
}

const drawn = async (content) => pixelsOf((await MAP_JOBS.draw(content)).png);
const heightAt = async (content, x, z) => (await MAP_JOBS.measure(content, { x, z }, { x, z }))?.highest;
const light = ([red, green, blue]) => red + green + blue;
const flat = (name) => (_, y) => (y === 64 ? name : 'air');
const NOTHING = [0, 0, 0, 0];

describe('a region', () => {
  it('has the top block of each column, in every format since 1.13 and with indices of any width', async () => {
    const cases = fc.record({
      format: fc.constantFrom('1.13', '1.16', '1.18', '26.3'),
      unused: fc.constantFrom(0, 15, 40, 70, 200, 300),
      heights: fc.array(fc.integer({ min: 64, max: 95 }), { minLength: 256, maxLength: 256 }),
      at: fc.nat(255),
    });
    const check = async ({ heights, at, ...options }) => {
      const blockAt = (x, y, z) => (y > heights[z * 16 + x] ? 'air' : (x + z) % 2 ? 'red_wool' : 'blue_wool');
      const region = regionOf(chunkOf(blockAt, { ...options, sections: [4, 5, 6] }));
      const pixel = await drawn(region);
      const reds = heights.map((_, index) => pixel(index & 15, index >> 4)).map(([red, , blue]) => red > blue);
      expect(reds).toEqual(heights.map((_, index) => ((index & 15) + (index >> 4)) % 2 === 1));
      expect(await heightAt(region, at & 15, at >> 4)).toBe(heights[at]);
      expect(pixel(16, 0)).toEqual(NOTHING);
    };
    await fc.assert(fc.asyncProperty(cases, check), { seed: 25, numRuns: 24 });
  });

  it('lights a slope that faces north-west and shades one that faces away', async () => {
    const pixel = await drawn(regionOf(chunkOf((x, y) => (y <= (x >= 4 && x < 8 ? 66 : 64) ? 'stone' : 'air'))));
    expect(light(pixel(4, 5))).toBeGreaterThan(light(pixel(2, 5)));
    expect(light(pixel(8, 5))).toBeLessThan(light(pixel(2, 5)));
    expect(pixel(6, 5)).toEqual(pixel(0, 0));
  });

  it('darkens water with its depth, tints grass by its biome, and looks through what is invisible', async () => {
    const sea = (x, y) => (y > 78 ? 'barrier' : y > 77 - x ? 'water' : 'sand');
    const region = regionOf(
      chunkOf(sea),
      chunkOf(flat('grass_block')),
      chunkOf(flat('grass_block'), { biome: 'savanna' }),
    );
    const pixel = await drawn(region);
    expect(light(pixel(12, 3))).toBeLessThan(light(pixel(1, 3)));
    expect(pixel(12, 3)[2]).toBeGreaterThan(2 * pixel(12, 3)[0]);
    expect(await heightAt(region, 12, 3)).toBe(78);
    expect(pixel(40, 3)[0]).toBeGreaterThan(pixel(24, 3)[0]);
  });

  it("shows the Nether's floor under its roof, and what is built on the roof", async () => {
    const nether = (x, y) =>
      y === 127
        ? 'bedrock'
        : y === 128 && x === 1
          ? 'gold_block'
          : y <= 100 || (y > 115 && y < 127)
            ? 'netherrack'
            : 'air';
    const region = regionOf(chunkOf(nether, { sections: [6, 7, 8] }));
    expect([await heightAt(region, 0, 0), await heightAt(region, 1, 0)]).toEqual([100, 128]);
  });

  it('leaves out the void and unfinished land, and finds land below 0', async () => {
    const deep = chunkOf((x, y) => (y === -61 && x > 0 ? 'stone' : 'air'), { sections: [-4, 0] });
    const region = regionOf(deep, chunkOf(flat('stone'), { status: 'minecraft:carvers' }));
    expect(await Promise.all([0, 1, 16].map((x) => heightAt(region, x, 0)))).toEqual([undefined, -61, undefined]);
    expect((await MAP_JOBS.draw(region)).notes).toEqual([]);
  });

  it('says what it cannot draw, and draws the rest', async () => {
    const old = nbt.writeUncompressed(nbt.comp({ Level: nbt.comp({ xPos: nbt.int(0) }) }));
    const { png, notes } = await MAP_JOBS.draw(regionOf(old, Buffer.from('junk'), chunkOf(flat('stone'))));
    expect(notes).toEqual([expect.stringContaining('before 1.13'), expect.stringContaining('damaged')]);
    expect([0, 16, 32].map((x) => pixelsOf(png)(x, 0)[3])).toEqual([0, 0, 255]);
    expect((await MAP_JOBS.draw({ path: folder, x: 0, z: 0 })).notes).toEqual([expect.stringContaining('EISDIR')]);
  });

  it('is never stopped by a damaged chunk', async () => {
    const whole = chunkOf(flat('stone'));
    const damage = fc.array(fc.tuple(fc.nat(160), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const check = async (changes) => {
      const damaged = Buffer.from(whole);
      for (const [at, value] of changes) damaged[at] = value;
      const region = regionOf(damaged, whole);
      await MAP_JOBS.measure(region, { x: 0, z: 0 }, { x: 31, z: 0 });
      expect(await heightAt(region, 16, 0)).toBe(64);
    };
    await fc.assert(fc.asyncProperty(damage, check), { seed: 25, numRuns: 100 });
  });

  it('looks the same as a bot saw it, and has one colour a chunk where an old survey has no columns', async () => {
    const nameAt = (x) => (x < 8 ? 'sand' : 'oak_leaves');
    const columns = Array.from({ length: 256 }, (_, at) => [nameAt(at & 15), 64 + (at >> 6), 0]);
    const packed = deflateSync(JSON.stringify(columns)).toString('base64');
    const seen = { x: -32, z: 64, height: 64, biome: 'plains', surface: 'sand', columns: packed };
    const saved = regionOf(chunkOf((x, y, z) => (y === 64 + (z >> 2) ? nameAt(x) : 'air')));
    expect(await MAP_JOBS.draw([seen])).toEqual(await MAP_JOBS.draw(saved));
    expect((await drawn([{ ...seen, columns: null }]))(15, 15)).toEqual((await drawn([seen]))(0, 0));
  });
});

describe('a tile', () => {
  it('takes each of four tiles into its quarter, and keeps or empties the others', async () => {
    const { png } = await MAP_JOBS.draw(regionOf(chunkOf((x, y) => (y === 64 && x === 3 ? 'gold_block' : 'air'))));
    const gold = pixelsOf(png)(3, 0);
    const corners = (tile) => [0, 256].flatMap((z) => [1, 257].map((x) => pixelsOf(tile)(x, z)));
    const first = await MAP_JOBS.combine(undefined, [png, undefined, png, null]);
    expect(corners(first)).toEqual([gold, NOTHING, gold, NOTHING]);
    expect(corners(await MAP_JOBS.combine(first, [null, png, undefined, undefined]))).toEqual([
      NOTHING,
      gold,
      gold,
      NOTHING,
    ]);
  });

  it('fits in a message even if it is pure noise', () => {
    const [surface, noise] = [new Surface(), randomBytes(3 * 512 * 512)];
    for (let at = 0; at < 512 * 512; at++) surface.set(at & 511, at >> 9, noise.readUIntBE(3 * at, 3), 64);
    expect(toPng(surface.toImage()).toString('base64').length).toBeLessThan(1_040_000);
  });
});
