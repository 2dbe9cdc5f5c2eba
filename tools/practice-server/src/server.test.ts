import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ServerProcess } from './testing/server-process.ts';

function start(version: string, ...flags: string[]) {
  const server = new ServerProcess(version);
  onTestFinished(() => server.remove());
  return server.start(...flags);
}

test('the world and the password outlive a restart, and the log is rotated', async () => {
  const server = await start('1.21.4', '--seed', '-7');
  const { password } = server;
  expect(statSync(join(server.directory, 'server.properties')).mode & 0o777).toBe(0o600);
  expect(server.log).toMatch(/^\[\d\d:\d\d:\d\d] \[Server thread\/INFO]: Starting minecraft server version 1\.21\.4$/m);
  await server.join('Steve');
  for (const command of [
    'give Steve diamond 3',
    'setblock 1 100 1 chest{Items:[{Slot:2b,id:"apple"}]}',
    'summon cow 3 100 3 {NoAI:1b,Tags:["kept"]}',
    'data merge storage a:b {n:5L}',
    'bossbar add a:b "Bar"',
    'scoreboard objectives add points dummy',
    'scoreboard players set Steve points 4',
  ])
    await server.rcon.run(command);
  expect(await server.stop()).toBe(0);

  await server.start('--seed', '-7', '--operators', 'Alex');
  const steve = await server.join('Steve');
  await expect.poll(() => steve.inventory.items()).toMatchObject([{ name: 'diamond', count: 3 }]);
  expect(await server.rcon.run('data get block 1 100 1 Items[0].id')).toContain('"minecraft:apple"');
  expect(await server.rcon.run('execute if entity @e[tag=kept]')).toBe('Test passed, count: 1');
  expect(await server.rcon.run('data get storage a:b')).toContain('{n: 5L}');
  expect(await server.rcon.run('bossbar list')).toContain('[Bar]');
  expect(await server.rcon.run('scoreboard players get Steve points')).toBe('Steve has 4 [points]');
  expect(JSON.parse(server.file('ops.json'))).toMatchObject([{ name: 'Alex', level: 4 }]);
  expect(server.password).toBe(password);
  expect(readdirSync(join(server.directory, 'logs')).sort()).toEqual([
    expect.stringMatching(/^\d{4}-\d\d-\d\d-1\.log\.gz$/),
    'latest.log',
  ]);

  await server.rcon.run('stop');
  expect(await server.exited).toBe(0);
});

test('it survives a bad packet, refuses a second server on its port, and stops when its parent goes', async () => {
  const server = await start('1.21.4');
  const socket = connect(server.port, '127.0.0.1').on('error', () => socket.destroy());
  await once(socket.end(Buffer.from([3, 0, 0xff, 0xff])).resume(), 'close');
  expect(await server.rcon.run('seed')).toBe('Seed: [1]');

  const second = await start('1.21.4', '--port', String(server.port));
  expect([await second.exited, second.stderr]).toEqual([
    1,
    `Practice server: Port ${server.port} is already in use.\n`,
  ]);

  server.child.disconnect();
  expect(await server.exited).toBe(0);
});

test('an unsupported version gets one line', async () => {
  const server = await start('1.8.8');
  expect(await server.exited).toBe(1);
  expect(server.stderr).toMatch(/^Practice server: Minecraft 1\.8\.8 is not supported\..*\n$/);
});
