import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { Arena } from './rig/arena.ts';
import { calls, says, turn } from './rig/model.ts';
import { schematicOf } from './rig/schematic.ts';
import { until } from './rig/until.ts';

const ring = (edge, inside) =>
  [
    ...Array(6).fill(edge),
    edge,
    inside,
    inside,
    inside,
    edge,
    edge,
    inside,
    inside,
    inside,
    edge,
    edge,
    inside,
    inside,
    inside,
    ...Array(6).fill(edge),
  ].slice(1);
/** Five by five: a floor, six rows of wall with a torch that is drawn over air, and water and a head on top. */
const TOWER = [
  ...ring('bricks', 'stone_slab[type=double]'),
  ...[1, 2, 3, 4, 5, 6].flatMap((y) => ring('bricks', 'air').with(6, y === 2 ? 'torch' : 'air')),
  ...ring('air', 'air').with(0, 'water').with(4, 'dragon_head'),
];

let arena, stack;
beforeAll(async () => {
  arena = await Arena.start();
  ({ stack } = arena);
  await stack.upload('tower.schem', schematicOf(TOWER, { width: 5, length: 5 }));
});
beforeEach(() => arena.nextPlot());
afterAll(() => stack?.stop());

it('says what a file lacks, and builds it from a chest past the end of its run and a crash of the connector', async () => {
  const stacks = ['bricks 64', 'bricks 48', 'stone_slab 18', 'dirt 64'].map(
    (each, slot) => `{Slot:${slot}b,id:"${each.replace(' ', '",count:')}}`,
  );
  await arena.build(`setblock ~-2 ~ ~ chest{Items:[${stacks}]}`);
  await arena.give('torch', 'diamond_shovel');
  await stack.tool('view_container', arena.at(-2, 0, 0));
  const order = { file: 'tower', origin: arena.at(3, 0, 0) };
  const lacking = [{ id: 'minecraft:dragon_head', count: 1 }];
  expect(await arena.job('place_structure', { ...order, dryRun: true })).toMatchObject({ status: 'done', lacking });
  expect(await arena.job('place_structure', order)).toMatchObject({
    lacking,
    error: { code: 'unobtainable', message: expect.stringContaining('lacks 1 dragon_head') },
  });
  expect([await arena.isBlock('~3 ~ ~', 'air'), await arena.count('bricks')]).toEqual([true, 0]);

  const prompt = 'Have the bot build the tower';
  stack.model.on(
    prompt,
    turn(calls('place_structure', { ...order, skipLacking: true })),
    turn(says('It is going up.')),
  );
  expect((await stack.run(prompt)).status).toBe('done');
  const { id } = await stack.tool('job_status', { waitSeconds: 0 });
  await until('the walls to rise', () => arena.isBlock('~3 ~2 ~', 'bricks'), 100_000);
  await stack.kill('mc-connector')();
  const job = await arena.endOf(await stack.tool('job_status', { id }));
  expect(job).toMatchObject({
    id,
    status: 'done',
    result: { summary: '122 blocks are in place, and 1 are not, for lack of materials.' },
  });
  expect(job.result.notes.join()).toContain('1 water');
  expect([
    await arena.isBlock('~4 ~2 ~1', 'wall_torch'),
    await arena.isBlock('~5 ~ ~2', 'stone_slab[type=double]'),
  ]).toEqual([true, true]);
  expect(await arena.run('fill ~3 ~ ~ ~7 ~6 ~4 air replace bricks')).toContain('112');
}, 240_000);
