import { Stack } from '@lodewright/e2e/stack';
import { execFile } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { atMost, type Figure, type Scale } from '../figure.ts';
import { LargeWorld } from './large-world.ts';

async function timed<Result>(work: () => Result | Promise<Result>): Promise<{ seconds: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

async function measureAt(worlds: string[], megabytes: number): Promise<Figure[]> {
  const stack = await Stack.start({
    servers: { default: { bot: { enabled: false } } },
    snapshots: { 'every-minutes': 0 },
  });
  const search = async (): Promise<unknown> => {
    for (;;) {
      const found = await stack.tool('find_items', { item: 'diamond', waitSeconds: 40 });
      if (found.complete !== false) return found.total ?? Promise.reject(new Error(JSON.stringify(found)));
    }
  };
  const snapshot = async (): Promise<number> => {
    let view = await stack.tool('snapshot_world', { waitSeconds: 50 });
    while (view.status === 'running')
      [view = {}] = (await stack.tool('list_snapshots', { id: view.id, waitSeconds: 50 })).snapshots as (typeof view)[];
    if (view.status !== 'done') throw new Error(JSON.stringify(view));
    return (await stack.tool('list_snapshots')).usedBytes as number;
  };
  try {
    const { practice, pids } = stack.connection;
    // The game's lists of ids are loaded once, whatever the world's size.
    await search();
    const world = new LargeWorld(worlds, join(practice.directory, 'world/region'), megabytes * 1e6);
    const inflating = await timed(() => world.inflateAll());
    const [first, again] = [await timed(search), await timed(search)];
    const status = readFileSync(`/proc/${pids['mc-connector']}/status`, 'utf8');
    const peak = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024;

    const whole = await timed(snapshot);
    world.changeOnePercent();
    const changed = await timed(snapshot);
    const archive = join(stack.folder, 'world.tar.gz');
    await stack.console('save-off');
    const tar = await timed(() => promisify(execFile)('tar', ['-czf', archive, '-C', practice.directory, 'world']));
    const [added, tarBytes] = [changed.result - whole.result, statSync(archive).size];

    const at = `${megabytes} MB:`;
    return [
      { name: `${at} inflating its ${inflating.result} chunks`, value: inflating.seconds, unit: 's' },
      atMost(`${at} find_items, beside that`, first.seconds / inflating.seconds, 'times', 2),
      atMost(`${at} find_items again`, again.seconds, 's', Number(first.seconds.toPrecision(3))),
      atMost(`${at} mc-connector's peak memory`, peak, 'MB', 300),
      { name: `${at} tar with gzip`, value: tar.seconds, unit: 's' },
      { name: `${at} its archive`, value: tarBytes / 1e6, unit: 'MB' },
      { name: `${at} the first snapshot`, value: whole.seconds, unit: 's' },
      { name: `${at} its size`, value: whole.result / 1e6, unit: 'MB' },
      atMost(`${at} a snapshot after 1% changed, of tar's time`, (100 * changed.seconds) / tar.seconds, '%', 10),
      atMost(`${at} the same, of tar's space`, (100 * added) / tarBytes, '%', 10),
    ];
  } finally {
    await stack.stop();
  }
}

/** Snapshots and find_items over REST, on a large world made of real ones' region files. */
export async function benchWorldSize({ quick }: Scale): Promise<Figure[]> {
  const worlds = (process.env.WORLDS ?? '').split(delimiter).filter(Boolean);
  if (worlds.length === 0) console.log('world-size: skipped. Set WORLDS to the folders of worlds that the game saved.');
  const figures: Figure[] = [];
  for (const megabytes of worlds.length === 0 ? [] : quick ? [100] : [100, 1_000])
    figures.push(...(await measureAt(worlds, megabytes)));
  return figures;
}
