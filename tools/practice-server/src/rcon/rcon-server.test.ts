import { afterAll, beforeAll, expect, test } from 'vitest';
import { rconPacket, RconSocket } from '../testing/rcon-socket.ts';
import { ServerProcess } from '../testing/server-process.ts';

const server = new ServerProcess();
beforeAll(() => server.start());
afterAll(() => server.remove());

test('a failed login, and a command before login, get id -1 on a socket that stays open', async () => {
  const rcon = await RconSocket.open(server.rconPort);
  expect(await rcon.request(7, 3, 'wrong')).toEqual({ id: -1, type: 2, body: '' });
  expect(await rcon.request(8, 2, 'list')).toEqual({ id: -1, type: 2, body: '' });
  expect(await rcon.request(9, 3, server.password)).toEqual({ id: 9, type: 2, body: '' });
  expect(await rcon.request(10, 2, '/seed')).toEqual({ id: 10, type: 0, body: 'Seed: [1]' });
});

test('an unknown type is named in hex', async () => {
  expect(await server.rcon.request(3, 100, '')).toEqual({ id: 3, type: 0, body: 'Unknown request 64' });
});

test('a command of 1446 bytes runs', async () => {
  expect(await server.rcon.run('data merge storage big {a:"'.padEnd(1444, 'x') + '"}')).toBe(
    'Modified storage minecraft:big',
  );
});

test.each([
  ['a command of 1447 bytes', rconPacket(1, 2, 'say refused'.padEnd(1447, 'x'))],
  ['two packets in one write', Buffer.concat([rconPacket(1, 2, 'say refused'), rconPacket(2, 2, 'say refused')])],
  ['part of a packet', rconPacket(1, 2, 'say refused').subarray(0, 20)],
])('%s closes the socket with no reply', async (_, bytes) => {
  const rcon = await server.logIn();
  rcon.socket.write(bytes);
  await rcon.closed;
  expect(rcon.unread).toBe(0);
  expect(server.log).not.toContain('refused');
});

test('a long reply is cut at 4096 UTF-16 units, not bytes', async () => {
  const { rcon } = server;
  for (let i = 0; i < 8; i++) await rcon.run(`data modify storage long list append value "${'é'.repeat(600)}"`);
  const [first, second] = [await rcon.request(5, 2, 'data get storage long list'), await rcon.read()];
  expect([first.id, second.id, first.body.length]).toEqual([5, 5, 4096]);
  const strings = Array(8)
    .fill(`"${'é'.repeat(600)}"`)
    .join(', ');
  expect(first.body + second.body).toBe(`Storage minecraft:long has the following contents: [${strings}]`);
});

test.each([
  ['foo', 'Unknown or incomplete command, see below for errorfoo<--[HERE]'],
  ['time set', 'Unknown or incomplete command, see below for errortime set<--[HERE]'],
  ['weather snow', 'Incorrect argument for commandweather snow<--[HERE]'],
  ['execute run foo', 'Incorrect argument for command...ecute run foo<--[HERE]'],
  ['give @a constructor', "Unknown item 'minecraft:constructor'give @a constructor<--[HERE]"],
  ['give @a stone 0', 'Integer must not be less than 1, found 0... @a stone 0<--[HERE]'],
  [
    'give @e stone',
    'Only players may be affected by this command, but the provided selector includes entitiesgive @e stone<--[HERE]',
  ],
  ['kill @e[colour=red]', "Unknown option 'colour'kill @e[colour=red]<--[HERE]"],
  [
    'setblock 0 ^ 0 stone',
    'Cannot mix world & local coordinates (everything must either use ^ or not)...etblock 0 ^ 0 stone<--[HERE]',
  ],
  ['give Nobody stone', 'No player was found'],
  ['kill', 'An entity is required to run this command here'],
  ['setblock 9000 0 0 stone', 'That position is not loaded'],
  ['setblock 0 320 0 stone', 'That position is out of this world!'],
  ['execute if loaded 0 0 0 run give Nobody stone', ''],
  ['help time', '/time set (day|noon|night|midnight|<time>)/time add <time>/time query (daytime|gametime|day)'],
])('%s is answered as the game answers it', async (command, reply) => {
  expect(await server.rcon.run(command)).toBe(reply);
});
