import { MAP_JOBS } from '@lodewright/world/map';
import { mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { Land } from './land.ts';
import { TileCache } from './tile-cache.ts';
import { TilePyramid } from './tile-pyramid.ts';

const AT_ONCE = { turnMs: 60_000, maxLagMs: 60_000, restFactor: 0 };
const TOP = { level: 2, x: -1, z: 0 };
const THREE = { '-1 0': 'sand', '-2 1': 'stone', '-4 3': 'snow' };

let folder, read;
beforeEach(() => {
  read = [];
  folder = mkdtempSync(join(tmpdir(), 'lodewright-tiles-'));
  return () => rmSync(folder, { recursive: true });
});

/** Each region has one chunk, of that block. */
function landOf(blocks) {
  const regions = Object.entries(blocks).map(([place, surface]) => {
    const [x, z] = place.split(' ').map(Number);
    const chunk = { x: x * 32 + 2, z: z * 32 + 2, height: 64, biome: 'plains', surface, columns: null };
    const content = async () => read.push(place) && [chunk];
    return { x, z, changedAt: 0, stamp: surface, content, chunks: async () => [chunk] };
  });
  return new Land('test', regions);
}

const pyramidOf = (pace = AT_ONCE, place = folder) => new TilePyramid(new TileCache(place, 0), MAP_JOBS, pace);
const afresh = async (blocks) =>
  (await new TilePyramid(new TileCache(undefined), MAP_JOBS, AT_ONCE).tile(landOf(blocks), TOP)).png;
const isSame = (a, b) => Buffer.compare(a, b) === 0;

it('draws only the regions that have changed, and ends as if it had drawn them all', async () => {
  const pyramid = pyramidOf();
  const first = await pyramid.tile(landOf(THREE), TOP);
  expect(read.splice(0)).toHaveLength(3);
  const changed = { '-1 0': 'sand', '-2 1': 'lava', '-3 0': 'ice' };
  const second = await pyramid.tile(landOf(changed), TOP);
  expect(read.splice(0).sort()).toEqual(['-2 1', '-3 0']);
  expect(second.version).not.toBe(first.version);
  expect([isSame(second.png, first.png), isSame(second.png, await afresh(changed))]).toEqual([false, true]);
});

it('answers with a part when time is up, and goes on at the next request', async () => {
  const [pyramid, land] = [pyramidOf({ ...AT_ONCE, turnMs: 0 }), landOf(THREE)];
  const answers = [await pyramid.tile(land, TOP), await pyramid.tile(land, TOP), await pyramid.tile(land, TOP)];
  expect(answers.map(({ isPartial }) => isPartial)).toEqual([true, true, false]);
  expect(new Set(answers.map(({ version }) => version)).size).toBe(3);
  expect(isSame(answers[2].png, await afresh(THREE))).toBe(true);
});

it('reaches every region while one of them changes without pause', async () => {
  const pyramid = pyramidOf({ ...AT_ONCE, turnMs: 0 });
  for (const block of ['sand', 'ice', 'lava']) await pyramid.tile(landOf({ ...THREE, '-1 0': block }), TOP);
  expect(read.sort()).toEqual(Object.keys(THREE).sort());
});

it('lets a tile rest after it has been drawn', async () => {
  const pyramid = pyramidOf({ ...AT_ONCE, restFactor: 60_000 });
  const { version } = await pyramid.tile(landOf(THREE), TOP);
  expect(await pyramid.tile(landOf({ '-1 0': 'ice' }), TOP)).toMatchObject({ version });
});

it('keeps its tiles over a restart, and draws again one whose file is cut short', async () => {
  const { png } = await pyramidOf().tile(landOf(THREE), TOP);
  read = [];
  expect(isSame((await pyramidOf().tile(landOf(THREE), TOP)).png, png)).toBe(true);
  expect(read).toEqual([]);
  for (const name of readdirSync(folder, { recursive: true }))
    if (name.endsWith('.tile')) truncateSync(join(folder, name), 500);
  expect(isSame((await pyramidOf().tile(landOf(THREE), TOP)).png, png)).toBe(true);
  expect(read).toHaveLength(3);
});

it('works with a folder that cannot be written', async () => {
  writeFileSync(join(folder, 'file'), '');
  const { png } = await pyramidOf(AT_ONCE, join(folder, 'file')).tile(landOf(THREE), TOP);
  expect(isSame(png, await afresh(THREE))).toBe(true);
});

it('writes nothing to a disk that is nearly full', async () => {
  await new TilePyramid(new TileCache(folder, Infinity), MAP_JOBS).tile(landOf(THREE), TOP);
  expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.tile'))).toEqual([]);
});

it('draws a region once for all who ask, and turns away more than 32', async () => {
  const [pyramid, land] = [new TilePyramid(new TileCache(undefined), MAP_JOBS), landOf(THREE)];
  const asked = await Promise.allSettled(
    Array.from({ length: 33 }, () => pyramid.tile(land, { level: 0, x: -1, z: 0 })),
  );
  expect(asked.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['busy']);
  expect(read).toEqual(['-1 0']);
});

it('keeps distant land out of the box around the rest', async () => {
  expect(await landOf({ '2000 5': 'sand', ...THREE, '7 0': 'ice' }).stretches()).toEqual([
    { from: { x: -4 * 512 + 32, z: 32 }, to: { x: 7 * 512 + 47, z: 3 * 512 + 47 } },
    { from: { x: 2000 * 512 + 32, z: 5 * 512 + 32 }, to: { x: 2000 * 512 + 47, z: 5 * 512 + 47 } },
  ]);
});
