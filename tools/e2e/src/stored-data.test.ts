import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ROOT, Stack } from './rig/stack.ts';

// Commit 2c4f44f wrote all of it: a backup, NATS's store and the practice world. Never make it again. Its Postgres is in
// the backup, since a cluster's files open only with the major version that made them.
const FIXTURE = join(ROOT, 'tools/e2e/fixtures/2c4f44f.tar.gz');
/** Stone over a chest with 7 diamonds, and over a plank. */
const FILL = '22abbdc0-3621-4d87-9353-8677610c450f';
const UNDONE = 'cf09a1e1-9986-4179-b3a2-c959b2c16cfc';
/** It built a pillar of bricks. */
const RUN = '86fd3b8d-1188-4b0c-84dc-62fab05fbc59';

let stack;

const isBlock = async (place, block) => /passed/.test(await stack.console(`execute if block ${place} ${block}`));

beforeAll(async () => {
  // The fixture only gets older.
  const retention = { 'audit-days': 36_500, 'run-days': 36_500 };
  stack = await Stack.prepare({
    retention,
    practice: { version: '1.21.4' },
    servers: { default: { bot: { enabled: false } } },
  });
  execFileSync('tar', ['-xzf', FIXTURE, '-C', stack.dataDir]);
  const { code, stderr } = await stack.cli('restore', join(stack.dataDir, 'data.backup.gz'), '--keep-tokens');
  if (code !== 0) throw new Error(stderr);
  await stack.launch();
  await stack.console('forceload add 0 0');
});
afterAll(() => stack?.stop());

it('opens the memories, skills, goals, runs and tokens that 2c4f44f stored', async () => {
  expect((await stack.tool('get_memories')).memories).toMatchObject([
    { name: 'town', location: { from: { x: 40, y: -64, z: 40 } } },
    { name: 'arrows', item: { id: 'minecraft:arrow', count: 16 } },
  ]);
  expect((await stack.tool('recall', { query: 'well' })).lines).toEqual([expect.stringContaining('The well is dry')]);
  expect((await stack.tool('goal_list')).goals).toMatchObject([{ title: 'Dig a new well' }]);
  expect((await stack.tool('execute_code', { skill: 'double', args: { n: 21 } })).values).toEqual({ return: 42 });
  expect((await stack.rest('GET', `/v1/runs/${RUN}`)).body).toMatchObject({ prompt: 'a pillar', reply: 'Built.' });
  expect((await stack.rest('GET', '/v1/tokens')).body.items.slice(0, 2)).toMatchObject([
    { name: 'admin', revokedAt: null },
    { name: 'gone', revokedAt: expect.any(String) },
  ]);
});

it('undoes its edits, and knows which it had undone', async () => {
  expect([await isBlock('2 -60 2', 'stone'), await isBlock('12 -58 12', 'bricks')]).toEqual([true, true]);
  expect(await stack.tool('undo', { editId: UNDONE })).toMatchObject({ code: 'already_undone' });
  expect(await stack.tool('undo', { editId: FILL })).toMatchObject({ status: 'done' });
  expect((await stack.rest('POST', `/v1/runs/${RUN}/undo`, {})).body).toMatchObject({ undoneCount: 1 });
  expect(await stack.console('data get block 2 -60 2 Items')).toMatch(/count: 7/);
  expect([await isBlock('3 -60 2', 'oak_planks'), await isBlock('12 -58 12', 'air')]).toEqual([true, true]);
});

it('gives its item, also after it was forgotten and the backup restored', async () => {
  await stack.tool('forget_memory', { name: 'arrows' });
  await stack.halt();
  expect(await stack.cli('restore', join(stack.dataDir, 'data.backup.gz'), '--force')).toMatchObject({ code: 0 });
  await stack.launch();
  const steve = await stack.join('Steve');
  expect(await stack.tool('give_memory', { name: 'arrows', player: 'Steve' })).toMatchObject({ item: { count: 16 } });
  await expect.poll(() => steve.count('arrow')).toBe(16);
}, 240_000);
