import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { cleanEnvironment, CLI, ROOT, Stack } from './rig/stack.ts';

// Made with the first schema of every service. Each later migration is proven by opening it. Never make it again.
const FIRST_FORMAT = join(ROOT, 'tools/e2e/fixtures/first-format.backup.gz');

let stack, file;

async function everything() {
  const list = async (path) => (await stack.rest('GET', path)).body.items;
  const [run] = await list('/v1/runs');
  return {
    named: (await stack.tool('get_memories')).memories,
    found: (await stack.tool('recall', { query: '铁镐' })).lines.map((line) => line.replace(/, \d+ \w+ ago/, '')),
    goals: (await stack.tool('goal_list', { finished: true })).goals,
    skill: (await stack.tool('execute_code', { skill: 'double', args: { n: 21 } })).values,
    run: (await stack.rest('GET', `/v1/runs/${run.id}`)).body,
    usage: await list('/v1/usage'),
    tokens: (await list('/v1/tokens')).map((token) => ({ ...token, lastUsedAt: undefined })),
  };
}

beforeAll(async () => {
  stack = await Stack.start({ servers: { default: { 'world-id': 'kept', bot: { enabled: false } } } });
  file = join(stack.folder, 'all.backup.gz');
});
afterAll(() => stack?.stop());

it('refuses to restore under a running platform, or over data without --force', async () => {
  expect(await stack.cli('restore', FIRST_FORMAT, '--force')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  await stack.halt();
  expect(await stack.cli('restore', FIRST_FORMAT)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
});

it("opens the first format's data whole", async () => {
  expect(await stack.cli('restore', FIRST_FORMAT, '--force')).toMatchObject({ code: 0 });
  await stack.launch();
  expect(await everything()).toMatchObject({
    named: [
      { name: 'home', location: { x: 1.5, y: 64, z: -3 } },
      { name: 'arrows', item: { id: 'minecraft:arrow', count: 16 } },
    ],
    found: ['#3 container 铁镐在箱子里 at 10 64 10 [base]: line one "two"'],
    goals: [
      { title: 'Get rich' },
      { title: 'Mine', depth: 1, status: 'active', doneWhen: 'the bot has 3 minecraft:diamond' },
    ],
    skill: { return: 42 },
    run: {
      prompt: 'who is here',
      status: 'done',
      reply: 'Nobody.',
      steps: [{ kind: 'model' }, { tool: 'list_players' }, {}, {}],
    },
    usage: [{ totalTokens: 400 }],
    tokens: [{ role: 'admin' }, { name: 'reader', role: 'viewer', servers: ['default'] }, { role: 'admin' }],
  });
});

it('backs up a running platform, restores just that, and never gives an id out twice', async () => {
  const { id } = await stack.tool('remember', { title: 'Deleted before the backup' });
  await stack.tool('memory_update', { id, delete: true });
  const before = await everything();
  expect((await stack.cli('backup', file)).code).toBe(0);
  expect(statSync(file).mode & 0o077).toBe(0);
  expect((await stack.cli('backup', file)).stderr).toContain('exists');
  await stack.tool('forget_memory', { name: 'home' });
  await stack.halt();

  const cut = join(stack.folder, 'cut.gz');
  writeFileSync(cut, readFileSync(file).subarray(0, -100));
  expect((await stack.cli('restore', cut, '--force')).stderr).toContain('cut short');
  expect((await stack.cli('restore', stack.settingsFile, '--force')).stderr).toContain('not a Lodewright backup');

  expect((await stack.cli('restore', file, '--force')).code).toBe(0);
  await stack.launch();
  expect(await everything()).toEqual(before);
  expect((await stack.tool('remember', { title: 'After' })).id).toBeGreaterThan(id);
}, 240_000);

it('restores into a new folder, and backs that up while it is stopped', async () => {
  const cli = (...args) =>
    execFileSync(process.execPath, [CLI, ...args, '--data-dir', join(stack.folder, 'new')], {
      env: cleanEnvironment(),
      stdio: 'pipe',
    });
  expect(String(cli('restore', FIRST_FORMAT))).toContain('Restored 56 rows');
  expect(String(cli('backup', join(stack.folder, 'again.gz')))).toContain('Backed up 56 rows');
});

it('makes a new first admin token at the next start, once that one is revoked', async () => {
  const { token } = await stack.newToken({ role: 'admin', name: 'second' });
  const old = stack.connection.token;
  const { items } = (await stack.rest('GET', '/v1/tokens')).body;
  await stack.rest('DELETE', `/v1/tokens/${items.findLast(({ name }) => name === 'admin').id}`, undefined, token);
  await stack.halt();
  await stack.launch();
  expect(stack.connection.token).not.toBe(old);
  expect(await stack.tool('list_players')).toEqual({ players: [] });
});

it('revives no token and no sign-in, and gives back a forgotten item', async () => {
  const works = async (token) => (await stack.rest('GET', '/v1/servers', undefined, token)).status === 200;
  const [kept, revoked] = [await stack.newToken({ role: 'admin' }), await stack.newToken({ role: 'operator' })];
  const { code } = (await stack.rest('POST', '/v1/sign-in/links', undefined, kept.token)).body;
  const first = stack.connection.token;
  await stack.tool('memorise', { name: 'sword', item: `iron_sword[custom_name='"Sting"']` });
  expect((await stack.cli('backup', file, '--force')).stdout).toContain('undo journal');

  const later = await stack.tool('run_console_command', { command: 'setblock 5 -60 5 stone' });
  await stack.tool('forget_memory', { name: 'sword' });
  await expect.poll(() => stack.console('data get storage lodewright:items')).not.toContain('Sting');
  const { items } = (await stack.rest('GET', '/v1/tokens')).body;
  for (const { id } of [revoked, items.findLast(({ name }) => name === 'admin')])
    await stack.rest('DELETE', `/v1/tokens/${id}`, undefined, kept.token);
  await stack.halt();
  expect((await stack.cli('restore', file, '--force')).code).toBe(0);
  await stack.launch();

  expect(await Promise.all([first, revoked.token, kept.token].map(works))).toEqual([false, false, true]);
  expect((await stack.rest('POST', '/v1/sign-in', { code })).status).toBe(401);
  await stack.join('Steve');
  expect(await stack.tool('give_memory', { name: 'sword', player: 'Steve' })).toMatchObject({ pickedUp: true });
  expect(await stack.console('data get entity Steve Inventory')).toContain('Sting');
  // The world was not restored, so what was built in it since can still be undone.
  expect(await stack.tool('undo', { editId: later.editId })).toMatchObject({ status: 'done' });
}, 240_000);

it('brings the undo journal to a new data folder, and tokens only when told that they are safe', async () => {
  const works = async ({ token }) => (await stack.rest('GET', '/v1/servers', undefined, token)).status === 200;
  const token = await stack.newToken({ role: 'operator' });
  const { editId } = await stack.tool('run_console_command', { command: 'setblock 7 -60 7 gold_block' });
  await stack.halt();
  expect((await stack.cli('backup', file, '--force')).code).toBe(0);
  const restoreAnew = async (...flags) => {
    for (const name of ['postgres', 'nats', 'admin-token']) rmSync(join(stack.dataDir, name), { recursive: true });
    const { stdout } = await stack.cli('restore', file, ...flags);
    await stack.launch();
    return stdout;
  };

  expect(await restoreAnew()).toContain('--keep-tokens');
  expect(await works(token)).toBe(false);
  await stack.console('forceload add 7 7');
  expect(await stack.console('execute if block 7 -60 7 gold_block')).toContain('passed');
  expect(await stack.tool('undo', { editId })).toMatchObject({ status: 'done' });
  expect(await stack.console('execute if block 7 -60 7 air')).toContain('passed');
  await stack.halt();
  await restoreAnew('--keep-tokens');
  expect(await works(token)).toBe(true);
}, 300_000);
