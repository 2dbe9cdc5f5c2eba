import { afterAll, beforeAll, expect, it } from 'vitest';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack;
const run = (command) => stack.tool('run_console_command', { command });

beforeAll(async () => {
  stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
  await stack.join('Alex');
  await until('the console', async () => (await run('seed')).status === 'succeeded');
});
afterAll(() => stack?.stop());

it("answers in the game's wording, with the rest as tags", async () => {
  const gave = { status: 'succeeded', exists: true, feedback: 'Gave 1 [Diamond] to <text1>', undoable: false };
  expect(await run('/Minecraft:Give Alex diamond')).toEqual(gave);
  expect(await run('give Nobody diamond')).toEqual({
    status: 'failed',
    exists: true,
    feedback: 'No player was found',
    undoable: false,
  });
  expect((await run('data get entity Alex')).feedback).toContain('id: "minecraft:diamond"');
});

it('tells the caller of a refusal, and runs nothing', async () => {
  for (const [command, rule] of [
    ['execute as Alex run op Alex', 'run-console-command.extra-allowed-commands'],
    ['execute at Alex run setblock ~ ~3 ~ command_block', 'carrier'],
    ['scoreboard objectives add lw_v1 trigger', 'reserved'],
  ]) {
    const answer = await run(command);
    expect(answer.code).toBe('refused');
    expect(JSON.stringify(answer)).toContain(rule);
  }
  expect(await stack.console('deop Alex')).toContain('Nothing changed');
  expect(await stack.console('execute at Alex if block ~ ~3 ~ air')).toBe('Test passed');
  expect(await stack.console('scoreboard objectives list')).toBe('There are no objectives');
});

it('applies the lists after a reload', async () => {
  await stack.reload({ 'run-console-command': { 'allowed-commands': ['*'], 'blocked-commands': ['give'] } });
  expect((await run('give Alex diamond')).code).toBe('refused');
  expect((await run('op Alex')).status).toBe('succeeded');
  expect(await run('frobnicate')).toMatchObject({ status: 'failed', exists: false });
});
