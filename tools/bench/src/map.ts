import { launchChromium, newTab, openPage, signInLink } from '@lodewright/e2e/browser';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { inflateSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { chunksOf } from './admin/large-world.ts';
import { atLeast, atMost, type Figure, median, percentile, type Scale, timed } from './figure.ts';

const WORLD = 'bench';
const SECTOR = 4096;
const SAMPLES = 5;
const FRAMES = 300;
const TERRAIN = '/v1/servers/default/terrain';

const PLACES = `INSERT INTO lodewright_memory.memories
    (world_id, kind, title, body, tags, importance, x, y, z, dimension, owner_id, owner, trust, updated_at)
  SELECT '${WORLD}', 'place', 'Camp ' || n, '', '{}', 3, n * 7919 % $1::int, 64, n * 6271 % 4093 * $1::int / 4093,
    'minecraft:overworld', 'body', '{"id": "body", "name": "bot", "role": "body"}', 'operator', now()
  FROM generate_series(1, 2000) n`;

/** Drags the map in a wide loop, a step each frame, and gives the time between frames. It is text because it runs in the page. */
const DRAG = `(async () => {
  const map = document.querySelector('[role=application]');
  const { left, top } = map.getBoundingClientRect();
  const send = (type, frame) => map.dispatchEvent(new MouseEvent(type, {
    bubbles: true, clientX: left + 350 + 600 * Math.sin(frame / 40), clientY: top + 240 + 400 * Math.sin(frame / 27),
  }));
  const pane = map.querySelector('.leaflet-map-pane');
  const [gaps, places] = [[], new Set()];
  send('mousedown', 0);
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 1; frame <= ${FRAMES}; frame++) {
    send('mousemove', frame);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    places.add(pane.style.transform);
    last = now;
  }
  send('mouseup', ${FRAMES});
  if (places.size < ${FRAMES} / 2) throw new Error('The map did not move');
  return gaps;
})()`;

/** A region in which all 1,024 chunks are finished ones of this world. The rim of a real world is cheaper to draw. */
function fullRegionOf(world: string): Buffer {
  const folder = join(world, 'region');
  const finished = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name)))
    .flatMap((file) => (file.length > 2 * SECTOR ? [...chunksOf(file)] : []))
    .filter(({ packed }) => /Status..(minecraft:)?full/s.test(inflateSync(packed).toString('latin1')));
  const header = Buffer.alloc(2 * SECTOR);
  let sector = 2;
  const records = Array.from({ length: 1024 }, (_, slot) => {
    const { packed } = finished[slot % finished.length] ?? { packed: Buffer.of() };
    const record = Buffer.alloc(Math.ceil((packed.length + 5) / SECTOR) * SECTOR);
    packed.copy(record, record.writeUInt8(2, record.writeUInt32BE(packed.length + 1)));
    header.writeUInt32BE(sector * 256 + record.length / SECTOR, 4 * slot);
    sector += record.length / SECTOR;
    return record;
  });
  return Buffer.concat([header, ...records]);
}

async function writeRegions(stack: Stack, folder: string, dimension: string, rows: Buffer[][]): Promise<void> {
  const path = join(stack.connection.practice.directory, 'world', folder);
  mkdirSync(path, { recursive: true });
  rows.forEach((row, z) => row.forEach((file, x) => writeFileSync(join(path, `r.${x}.${z}.mca`), file)));
  const regions = async (): Promise<number> =>
    (await stack.rest<{ regions: number }>('GET', `${TERRAIN}?dimension=${dimension}`)).body.regions;
  await until('the regions to be listed', async () => (await regions()) >= rows.flat().length);
}

async function tiles(stack: Stack, worlds: string[], regions: Buffer[]): Promise<Figure[]> {
  const dimension = 'minecraft:the_end';
  const rows = regions.map((region) => new Array<Buffer>(1 + SAMPLES).fill(region));
  await writeRegions(stack, 'DIM1/region', dimension, rows);
  const { url, token } = stack.connection;
  const read = async (x: number, z: number): Promise<void> => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${url}${TERRAIN}/tile?dimension=${dimension}&x=${x}&z=${z}`, { headers });
    await response.arrayBuffer();
    if (!response.ok || response.headers.get('etag') === '"0"') throw new Error(`No tile came (${response.status})`);
  };
  const figures: Figure[] = [
    { name: 'Map: the first tile, which starts the thread', value: await timed(() => read(0, 0)), unit: 'ms' },
  ];
  for (const [z, region] of regions.entries()) {
    const inflate = (): Promise<unknown> =>
      Promise.resolve([...chunksOf(region)].map(({ packed }) => inflateSync(packed).length));
    const [inflating, drawing, cached] = [new Array<number>(), new Array<number>(), new Array<number>()];
    await read(0, z);
    for (let x = 1; x <= SAMPLES; x++) {
      inflating.push(await timed(inflate));
      drawing.push(await timed(() => read(x, z)));
    }
    for (let sample = 0; sample < 51; sample++) cached.push(await timed(() => read(sample % SAMPLES, z)));
    figures.push(
      { name: `${basename(worlds[z] ?? '')}: inflating a region`, value: median(inflating), unit: 'ms' },
      atMost('  its tile, beside that', median(drawing) / median(inflating), 'times', 4),
      atMost('  its tile when cached', median(cached), 'ms', 20),
    );
  }
  return figures;
}

async function panning(page: Page, name: string): Promise<Figure[]> {
  await page.locator('.map[aria-busy=false]').waitFor();
  const gaps = await page.evaluate<number[]>(DRAG);
  return [
    atLeast(name, (1_000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap), 'frames/s', 50),
    { name: '  between frames, p95', value: percentile(gaps, 0.95), unit: 'ms' },
  ];
}

async function wholeWorld(stack: Stack, page: Page, regions: Buffer[], side: number): Promise<Figure[]> {
  const rows = Array.from({ length: side }, (_, z) =>
    Array.from({ length: side }, (_, x) => regions[(x + z) % regions.length] ?? Buffer.of()),
  );
  await writeRegions(stack, 'region', 'minecraft:overworld', rows);
  await stack.sql(PLACES, [side * 512]);
  await page.goto(await signInLink(stack));

  const call = (): Promise<number> => timed(() => stack.tool('list_players'));
  const [idle, busy] = [new Array<number>(), new Array<number>()];
  while (idle.length < 100) idle.push(await call());
  const drawingMs = await timed(async () => {
    await openPage(page, 'Map');
    await page.waitForURL(/zoom=/);
    while ((await page.locator('.map[aria-busy=false]').count()) === 0) {
      busy.push(await call());
      await page.waitForTimeout(50);
    }
  });
  const status = readFileSync(`/proc/${stack.connection.pids['mc-connector']}/status`, 'utf8');
  const whole = await panning(page, 'Panning the whole of it, with 500 places');
  await page.goto(`${stack.connection.url}/#/default/map?x=${side * 256}&z=${side * 256}&zoom=0`);
  return [
    { name: `${side * side} full regions: until all are on screen`, value: drawingMs / 1_000, unit: 's' },
    { name: '  a tool call meanwhile, p95', value: percentile(busy, 0.95), unit: 'ms' },
    { name: '  the same before', value: percentile(idle, 0.95), unit: 'ms' },
    atMost("  mc-connector's peak memory", Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024, 'MB', 300),
    ...whole,
    ...(await panning(page, 'Panning at a pixel a block, as tiles load')),
  ];
}

/** Tiles over REST, and the map in headless Chromium. */
export async function benchMap({ quick }: Scale): Promise<Figure[]> {
  const worlds = (process.env.WORLDS ?? '').split(delimiter).filter(Boolean);
  if (worlds.length === 0) {
    console.log('map: skipped. Set WORLDS to the folders of worlds that the game saved.');
    return [];
  }
  const regions = worlds.map(fullRegionOf);
  const stack = await Stack.start({
    servers: { default: { 'world-id': WORLD, bot: { enabled: false } } },
    snapshots: { 'every-minutes': 0 },
  });
  try {
    const figures = await tiles(stack, worlds, regions);
    await stack.console('save-off');
    const browser = await launchChromium();
    const shown = await wholeWorld(stack, await newTab(browser), regions, quick ? 6 : 12).finally(() =>
      browser.close(),
    );
    return [...figures, ...shown];
  } finally {
    await stack.stop();
  }
}
