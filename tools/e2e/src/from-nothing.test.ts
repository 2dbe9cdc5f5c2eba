import { afterAll, beforeAll, expect, it } from 'vitest';
import { Arena } from './rig/arena.ts';

let arena;
beforeAll(async () => void (arena = await Arena.start({ practice: { world: 'survival', seed: 1 } })));
afterAll(() => arena?.stack.stop());

it('gets from an empty inventory to a stone pickaxe and a smelted iron ingot, with no model', async () => {
  const { stack } = arena;
  const steps = new Set();
  let job = await stack.tool('obtain', { item: 'iron_ingot' });
  for (; job.status === 'running'; job = await stack.tool('job_status', { waitSeconds: 1 }))
    steps.add(job.progress.step);

  expect(job).toMatchObject({ status: 'done' });
  expect([...steps].join()).toMatch(/gathering \d+ \w+_log.*gathering \d+ raw_iron.*smelting 1 iron_ingot/);
  expect([await arena.count('stone_pickaxe'), await arena.count('iron_ingot')]).toEqual([1, 1]);
  expect(stack.model.bodies).toEqual([]);
}, 300_000);
