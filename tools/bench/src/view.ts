import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import type { Point } from '@lodewright/minecraft';
import { delimiter } from 'node:path';
import { atMost, type Figure, timeTogether } from './figure.ts';

async function measure(stack: Stack, middle: Point, source: string): Promise<Figure[]> {
  let bytes = 0;
  const view = (side: number, height: number) => async (): Promise<void> => {
    const from = { x: middle.x - side / 2, y: middle.y - (height >> 1), z: middle.z - side / 2 };
    const to = { x: from.x + side - 1, y: from.y + height - 1, z: from.z + side - 1 };
    const { png, ...rest } = await stack.tool('render_view', { from, to });
    if (typeof png !== 'string' || rest.source !== source || rest.unknown !== 0) throw new Error(JSON.stringify(rest));
    if (height === 64) bytes = Buffer.byteLength(png, 'base64');
  };
  const jobs = { cube: view(64, 64), small: view(64, 51), large: view(128, 128) };
  await until(`all of the land from ${source}`, () => jobs.large().then(() => true), 120_000);
  const { cube, small, large } = await timeTogether(jobs, { warmUp: 2, samples: 9, block: 1 });
  return [
    atMost(`A view of 64 by 64 by 64, from ${source}`, cube, 'ms', 300),
    atMost('  its PNG', bytes / 1000, 'KB', 150),
    atMost('  ten times the blocks take', large / small, 'times', 12),
  ];
}

/** On the first world in WORLDS, or else a generated one. */
export async function benchView(): Promise<Figure[]> {
  const [world] = (process.env.WORLDS ?? '').split(delimiter);
  const settings = { practice: { world: 'survival' }, servers: { default: { bot: { 'view-distance': 8 } } } };
  const stack = await (world ? Stack.onWorld(world, settings) : Stack.start(settings));
  try {
    await stack.botJoined();
    await stack.console('difficulty peaceful');
    const { x, y, z } = (await stack.tool('get_self')).position as Point;
    const middle = { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) };
    const live = await measure(stack, middle, 'bot');
    await stack.console('save-all flush');
    await stack.reload({ servers: { default: { bot: { enabled: false } } } });
    return [...live, ...(await measure(stack, middle, 'region_files'))];
  } finally {
    await stack.stop();
  }
}
