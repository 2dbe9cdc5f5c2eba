// One short case of each feature whose own tests are among the long ones.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Arena } from './rig/arena.ts';
import { callFor } from './rig/companion-orders.ts';
import { calls, MODEL_KEY } from './rig/model.ts';
import { QUICK_ROUNDS, winRound } from './rig/winning.ts';

let arena, stack, ada, bob;
beforeAll(async () => {
  arena = await Arena.start({ 'prompt-vote': QUICK_ROUNDS }, { ANTHROPIC_API_KEY: MODEL_KEY });
  ({ stack } = arena);
  [ada, bob] = await Promise.all([stack.join('Ada'), stack.join('Bob')]);
  await arena.nextPlot();
});
afterAll(() => stack?.stop());

it('the bot that is named walks round a wall', async () => {
  await arena.build('fill ~3 ~ ~-2 ~3 ~2 ~2 stone');
  expect(await stack.tool('travel_to', { ...arena.at(6, 0, 0), bot: 'Pebble' })).toMatchObject({ code: 'not_found' });
  expect(await arena.job('travel_to', { ...arena.at(6, 0, 0), bot: 'Lodewright' })).toMatchObject({ status: 'done' });
  expect(await arena.distanceTo(6, 0, 0)).toBeLessThan(2);
});

it('it crafts a pickaxe from logs, at a table that it makes', async () => {
  await arena.give('oak_log 3');
  expect(await arena.job('craft_item', { item: 'wooden_pickaxe' })).toMatchObject({ status: 'done' });
  expect(await arena.count('wooden_pickaxe')).toBe(1);
});

it('the companion takes an order in chat, and carries it out', async () => {
  await arena.build('tp Ada ~9 ~ ~4', 'give Lodewright apple');
  await callFor(stack, ada, 'give_to_player', { player: 'Ada', item: 'apple', waitSeconds: 50 });
  expect(await arena.count('apple', 'Ada')).toBe(1);
});

it('the companion learns where its own player died, and no more of history', async () => {
  await arena.run('tp Ada ~9 ~ ~4', 'kill Ada');
  await expect.poll(async () => (await stack.tool('get_history', { kinds: ['player_died'] })).events).toHaveLength(1);
  const [own, others] = [await callFor(stack, ada, 'agent_brief', {}), await callFor(stack, bob, 'agent_brief', {})];
  expect(own.lastDeath).toMatch(/^4\d\d -60 \d, at 20/);
  expect([own.away, others.away, others.lastDeath]).toEqual([undefined, undefined, undefined]);
});

it("a vote's winning prompt runs", async () => {
  await winRound(stack, [ada, bob], 'cake for Bob', [calls('run_console_command', { command: 'give Bob cake' })]);
  expect(await arena.count('cake', 'Bob')).toBe(1);
});

it('a backup brings back what was deleted since', async () => {
  const file = join(stack.folder, 'everyday.backup.gz');
  await stack.tool('memorise', { name: 'home', location: arena.at(0, 0, 0) });
  expect(await stack.cli('backup', file)).toMatchObject({ code: 0 });
  await stack.tool('forget_memory', { name: 'home' });
  await stack.halt();
  expect(await stack.cli('restore', file, '--force')).toMatchObject({ code: 0 });
  await stack.launch();
  await expect.poll(async () => (await stack.tool('get_memories')).memories).toMatchObject([{ name: 'home' }]);
});
