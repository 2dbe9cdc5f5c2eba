import { afterAll, beforeAll, expect, it } from 'vitest';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack;

beforeAll(async () => {
  stack = await Stack.start({ practice: { version: '1.21.11' }, servers: { default: { bot: { enabled: false } } } });
  await until('RCON', async () => (await stack.link('rcon')).state === 'connected');
});
afterAll(() => stack?.stop());

it('keeps sand in the air where the version has strict, also through an undo in the Nether', async () => {
  const inNether = (command) => stack.console(`execute in the_nether run ${command}`);
  const time = async () => Number(/\d+/.exec(await stack.console('time query gametime'))[0]);
  const box = { from: { x: 3, y: 20, z: 3 }, to: { x: 4, y: 20, z: 4 }, dimension: 'the_nether' };
  await inNether('forceload add 0 0');
  expect(await stack.tool('fill_blocks', { ...box, block: 'sand' })).toMatchObject({ status: 'done' });
  await stack.tool('fill_blocks', { ...box, block: 'stone' });
  expect(await stack.tool('undo')).toMatchObject({ status: 'done' });
  const start = await time();
  await until('ten ticks', async () => (await time()) > start + 10);
  expect(await inNether('execute if block 4 20 4 sand')).toBe('Test passed');
});
