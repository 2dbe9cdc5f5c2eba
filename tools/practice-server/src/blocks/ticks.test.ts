import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { ServerProcess } from '../testing/server-process.ts';

let server;
const run = (command) => server.rcon.run(command);
const is = async (test) => (await run(`execute if block ${test}`)) === 'Test passed';
const becomes = (test) => expect.poll(() => is(test)).toBe(true);

async function start(version, properties = '') {
  server = new ServerProcess(version);
  writeFileSync(join(server.directory, 'server.properties'), properties);
  await server.start('--world', 'flat');
}
afterEach(() => server.remove());

it('pauses when empty, and then loads the blocks of a forced chunk but not its entities', async () => {
  await start('1.21.11', 'pause-when-empty-seconds=1');
  await expect.poll(() => server.log).toContain('Server empty for 1 seconds, pausing');
  const time = await run('time query gametime');
  await run('forceload add 900 900');
  await run('summon pig 900 -60 900');
  await run('setblock 901 -55 901 sand');
  expect(await run('execute if loaded 900 0 900')).toBe('Test failed');
  expect(await is('900 -61 900 grass_block')).toBe(true);
  expect(await run('execute if entity @e[type=pig]')).toBe('Test failed');
  expect(await run('time query gametime')).toBe(time);

  const steve = await server.join('Steve');
  await becomes('901 -60 901 sand');
  expect(await run('execute if loaded 900 0 900 if entity @e[type=pig]')).toContain('Test passed');
  steve.end();
});

it('decays leaves with no log, grows crops and spreads grass', async () => {
  await start('1.21.11');
  for (const command of [
    'forceload add 0 0',
    'setblock 1 -55 1 oak_log',
    'fill 2 -55 1 3 -55 1 oak_leaves',
    'setblock 1 -55 2 oak_leaves strict',
    'setblock 9 -55 9 oak_leaves',
    'setblock 9 -55 12 oak_leaves[persistent=true]',
    'setblock 5 -61 5 farmland[moisture=7]',
    'setblock 5 -60 5 wheat',
    'setblock 12 -61 3 dirt',
  ])
    await run(command);
  await becomes('3 -55 1 oak_leaves[distance=2]');
  await run('gamerule random_tick_speed 4096');
  for (const test of ['9 -55 9 air', '1 -55 2 air', '5 -60 5 wheat[age=7]', '12 -61 3 grass_block'])
    await becomes(test);
  expect([await is('3 -55 1 #leaves'), await is('9 -55 12 #leaves[persistent=true]')]).toEqual([true, true]);
  await run('setblock 1 -55 1 air');
  await becomes('3 -55 1 air');
});

it('leaves strict water still, and lets other water flow once its chunk is loaded again', async () => {
  await start('1.21.11');
  // Grass under the water could die at a random tick, and that would wake it.
  for (const command of [
    'forceload add 0 0 31 0',
    'setblock 2 -61 2 stone',
    'setblock 2 -60 2 water strict',
    'setblock 24 -60 8 water',
  ])
    await run(command);
  await run('forceload remove 24 8');
  const now = async () => Number(/\d+/.exec(await run('time query gametime'))[0]);
  await expect.poll(now).toBeGreaterThan((await now()) + 20);
  await run('forceload add 24 8');
  await becomes('28 -60 8 water[level=4]');
  expect(await is('3 -60 2 air')).toBe(true);
});

it('refuses the blocks and items of an experiment', async () => {
  await start('1.20.4');
  expect(await run('setblock 0 -60 0 crafter')).toContain("Unknown block type 'minecraft:crafter'");
  expect(await run('clear @a copper_bulb')).toContain("Unknown item 'minecraft:copper_bulb'");
  expect(await run('setblock 0 -60 0 tuff')).toContain('Changed the block');
});
