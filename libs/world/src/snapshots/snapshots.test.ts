import fc from 'fast-check';
import { randomBytes, randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { recordIn, SLOTS, writeRegion } from '../regions/anvil.ts';
import { layoutOf } from '../regions/world-layout.ts';
import { exportSnapshot, verifySnapshot } from './export-snapshot.ts';
import { SnapshotStore } from './snapshot-store.ts';
import { takeSnapshot } from './take-snapshot.ts';
import { expiredAmong } from './thinning.ts';

const REGION = 'world/region/r.0.0.mca';
const [HOUR, DAY] = [3_600_000, 86_400_000];
const scratch = mkdtempSync(join(tmpdir(), 'lodewright-snapshots-'));
afterAll(() => rmSync(scratch, { recursive: true }));

let server, store, clock;
const begin = () => {
  server = join(scratch, randomUUID());
  store = new SnapshotStore(`${server}-store`);
  clock = 1_700_000_000;
};
beforeEach(begin);

function write(path, content) {
  mkdirSync(dirname(join(server, path)), { recursive: true });
  writeFileSync(join(server, path), content);
  utimesSync(join(server, path), (clock += 10), clock);
}
const chunk = (slot, bytes = 3_000) => ({
  slot,
  time: clock + 10,
  record: Buffer.concat([Buffer.of(2), randomBytes(bytes)]),
});
const chunks = (count) => Array.from({ length: count }, (_, slot) => chunk(slot));
const recordsOf = (file) => Array.from({ length: SLOTS }, (_, slot) => recordIn(file, slot)?.toString('hex'));

async function take(more = {}) {
  const order = { id: randomUUID(), isScheduled: true, maxBytes: Infinity, requireRoom() {}, ...more };
  const { summary } = await takeSnapshot(store, { ...order, layout: await layoutOf(server, 'world') });
  // Two in one millisecond would have no order.
  await expect.poll(() => Date.now(), { interval: 1 }).toBeGreaterThan(Date.parse(summary.at));
  return summary;
}

async function writtenOut({ id }) {
  const folder = join(scratch, randomUUID(), 'copy');
  await exportSnapshot(await store.open(id), folder);
  return (path) => readFileSync(join(folder, path));
}

it('gives back each snapshot as it was, through any changes and deletions of others', async () => {
  const change = fc.record({ slots: fc.uniqueArray(fc.nat(11)), removes: fc.boolean(), squeezes: fc.boolean() });
  const check = async (changes) => {
    begin();
    const [world, taken] = [new Map(), new Map()];
    for (const { slots, removes, squeezes } of changes) {
      for (const slot of slots) if (!removes || !world.delete(slot)) world.set(slot, chunk(slot, 1 + slot * 900));
      const [region, level] = [writeRegion([...world.values()]), randomBytes(100)];
      write(REGION, region);
      write('world/level.dat', level);
      taken.set((await take()).id, { region, level });
      if (squeezes) await store.prune({ keepDays: 1, maxBytes: (await store.usedBytes()) - 1 });
    }
    for (const summary of await store.list()) {
      const [read, { region, level }] = [await writtenOut(summary), taken.get(summary.id)];
      expect([recordsOf(read('region/r.0.0.mca')), read('level.dat')]).toEqual([recordsOf(region), level]);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 6 }), check), { seed: 21, numRuns: 15 });
});

it('stores only the chunks that changed, also one that was saved twice in a second', async () => {
  const all = chunks(200);
  write(REGION, writeRegion(all));
  const first = await take();
  write(REGION, writeRegion(all.with(7, { ...chunk(7), time: all[7].time })));
  const second = await take();
  expect(second.addedBytes).toBeLessThan(first.addedBytes / 50);
  expect((await writtenOut(second))('region/r.0.0.mca').equals(readFileSync(join(server, REGION)))).toBe(true);
  expect((await take()).addedBytes).toBe(0);
});

it("keeps damaged, empty and large files byte for byte, follows links, and has Bukkit's other worlds", async () => {
  const files = {
    'region/r.0.0.mca': writeRegion(chunks(3)).subarray(0, 14_000),
    'region/r.1.0.mca': Buffer.alloc(0),
    'data/mod.sqlite': Buffer.alloc(9_000_000, 'rows'),
  };
  for (const [path, content] of Object.entries(files)) write(`world/${path}`, content);
  for (const path of ['world/session.lock', 'bukkit.yml', 'world_nether/level.dat', 'disk/far.dat']) write(path, 'x');
  symlinkSync(join(server, 'disk'), join(server, 'world/linked'));
  symlinkSync(join(server, 'world'), join(server, 'world/data/loop'));
  const read = await writtenOut(await take());
  for (const [path, content] of Object.entries(files)) expect(read(path).equals(content), path).toBe(true);
  expect([read('linked/far.dat'), read('../copy_nether/level.dat')].join()).toBe('x,x');
  expect(() => read('session.lock')).toThrow('ENOENT');
});

it('writes over nothing, and finds a single changed byte', async () => {
  write(REGION, writeRegion(chunks(5)));
  const snapshot = await store.open((await take()).id);
  await expect(exportSnapshot(snapshot, join(server, 'world'))).rejects.toThrow('exists');
  expect(await verifySnapshot(snapshot)).toEqual([]);

  const pack = join(
    store.packsFolder,
    readdirSync(store.packsFolder, { recursive: true }).find((name) => name.endsWith('.pack')),
  );
  const bytes = readFileSync(pack);
  bytes[5_000] ^= 1;
  writeFileSync(pack, bytes);
  expect(await verifySnapshot(snapshot)).toEqual([REGION]);
  await expect(exportSnapshot(snapshot, join(server, 'copy'))).rejects.toThrow('damaged');
  expect(readdirSync(server)).toEqual(['world']);
});

it.each([
  ['the disk has no room', { requireRoom: (bytes) => expect(bytes).toBeLessThan(100_000) }],
  ['the world is over the budget', { maxBytes: 100_000 }],
])('leaves nothing behind, and the earlier snapshot whole, when %s', async (_, limits) => {
  write(REGION, writeRegion(chunks(5)));
  const [first, used] = [await take(), await store.usedBytes()];
  write(REGION, writeRegion(chunks(6)));
  write('world/region/r.1.0.mca', writeRegion(chunks(60)));
  await expect(take(limits)).rejects.toThrow();
  await store.tidy();
  expect([await store.list(), await store.usedBytes()]).toEqual([[first], used]);
  expect(await verifySnapshot(await store.open(first.id))).toEqual([]);
  expect(existsSync(join(store.folder, 'untidy'))).toBe(false);
});

it('keeps within the budget by deleting the oldest scheduled ones first', async () => {
  const ids = [];
  for (const isScheduled of [false, true, true, true]) {
    write(REGION, writeRegion(chunks(30)));
    ids.push((await take({ isScheduled })).id);
  }
  expect(await store.prune({ keepDays: 30, maxBytes: 220_000 })).toBe(2);
  expect((await store.list()).map(({ id }) => id)).toEqual([ids[0], ids[3]]);
  expect(await store.usedBytes()).toBeLessThan(220_000);
});

it('thins hourly snapshots out to a day of hours, a week of quarter days and a month of days', () => {
  let kept = [{ at: new Date(25 * DAY + 1).toISOString(), isScheduled: false }];
  const end = 50 * DAY;
  for (let now = 0; now <= end; now += HOUR) {
    kept = [...kept, { at: new Date(now).toISOString(), isScheduled: true }].sort((a, b) => a.at.localeCompare(b.at));
    const expired = expiredAmong(kept, now, 30);
    kept = kept.filter((snapshot) => !expired.includes(snapshot));
  }
  const aged = (from, to) =>
    kept.filter(
      ({ at, isScheduled }) => isScheduled && end - Date.parse(at) >= from * DAY && end - Date.parse(at) < to * DAY,
    ).length;
  expect([aged(0, 1), aged(1, 7), aged(7, 30), aged(30.01, 99)]).toEqual([24, 24, 23, 0]);
  expect(kept.filter(({ isScheduled }) => !isScheduled)).toHaveLength(1);
  expect(expiredAmong(kept, 999 * DAY, 30)).toEqual(kept.slice(0, -1));
});
