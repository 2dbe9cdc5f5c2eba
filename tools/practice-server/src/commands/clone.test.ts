import { afterAll, beforeAll, expect, test } from 'vitest';
import { ServerProcess } from '../testing/server-process.ts';

const server = new ServerProcess();
const run = (command) => server.rcon.run(command);

beforeAll(() => server.start('--world', 'flat'));
afterAll(() => server.remove());

test('clone copies block entities, which execute if blocks compares', async () => {
  await run('setblock 1 -60 1 chest{Items:[{Slot:0b,id:"minecraft:apple",count:2}]}');
  expect(await run('clone 0 -60 0 1 -59 1 5 -60 5')).toBe('Successfully cloned 8 block(s)');
  expect(await run('execute if blocks 0 -60 0 1 -59 1 5 -60 5 masked')).toBe('Test passed, count: 1');
  await run('data remove block 6 -60 6 Items[0]');
  expect(await run('execute if blocks 0 -60 0 1 -59 1 5 -60 5 all')).toBe('Test failed');
});

test.each([
  ['clone 0 -60 0 3 -60 3 1 -60 1', 'The source and destination areas cannot overlap'],
  ['clone 0 -60 0 1 -60 1 900 -60 0', 'That position is not loaded'],
  ['clone 0 0 0 1 0 1 9 0 9 masked', 'No blocks were cloned'],
  ['clone 0 0 0 32 32 32 0 40 0', 'Too many blocks in the specified area (maximum 32768'],
  ['clone 0 0 0 1 0 1 9 0 9 strict', '<--[HERE]'],
])('%s fails', async (command, reply) => {
  expect(await run(command)).toContain(reply);
});
