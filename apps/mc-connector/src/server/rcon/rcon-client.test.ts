import { parsePlayerList } from '@lodewright/minecraft';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { RconClient } from './rcon-client.ts';
import { Rcon } from './rcon.ts';

/** As strict as vanilla: one read is one packet, and replies are cut every 4,096 UTF-16 units. */
async function startServer(answer, port = 0) {
  const state = { commands: [], sockets: new Set() };
  const server = createServer((socket) => {
    state.sockets.add(socket.on('error', () => undefined));
    const send = (id, type, body) => {
      const packet = Buffer.concat([Buffer.alloc(12), Buffer.from(body), Buffer.alloc(2)]);
      [packet.length - 4, id, type].forEach((value, index) => packet.writeInt32LE(value, index * 4));
      socket.write(packet);
    };
    socket.on('data', (data) => {
      if (data.length > 1460 || data.readInt32LE(0) !== data.length - 4) return socket.destroy();
      const [id, type, body] = [data.readInt32LE(4), data.readInt32LE(8), data.toString('utf8', 12, data.length - 2)];
      if (type === 3) return send(body === 'secret' ? id : -1, 2, '');
      if (type !== 2) return send(id, 0, `Unknown request ${type.toString(16)}`);
      state.commands.push(body);
      const reply = answer(body, socket);
      if (reply !== undefined) for (const piece of reply.match(/[^]{1,4096}/g) ?? ['']) send(id, 0, piece);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => {
    for (const socket of state.sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(stop);
  return { ...state, port: server.address().port, stop };
}

async function startClient(port, { password = () => 'secret', timeoutMs = 20_000 } = {}) {
  const client = new RconClient({
    address: async () => ({ host: '127.0.0.1', port, password: password() }),
    limits: () => ({ timeoutMs, maxCommandBytes: 1446 }),
  });
  onTestFinished(() => client.stop());
  await client.start();
  return client;
}

it.each([0, 4095, 4096, 4097, 8192, 300_000])('gets a reply of %i characters whole', async (length) => {
  const server = await startServer((command) => (command === 'long' ? '語'.repeat(length) : command));
  const client = await startClient(server.port);
  expect(await Promise.all([client.run('long'), client.run('next')])).toEqual(['語'.repeat(length), 'next']);
});

it('sends many commands in order over one connection', async () => {
  const server = await startServer((command) => command);
  const client = await startClient(server.port);
  const commands = Array.from({ length: 300 }, (_, index) => `say ${index}`);
  expect(await Promise.all(commands.map((command) => client.run(command)))).toEqual(commands);
  expect([server.commands, server.sockets.size]).toEqual([commands, 1]);
});

it('sends 1,446 bytes, and refuses one more or a second line', async () => {
  const server = await startServer(() => 'ok');
  const client = await startClient(server.port);
  await expect(client.run(`${'é'.repeat(723)}a`)).rejects.toThrow('1447 bytes');
  await expect(client.run('say a\nop Eve')).rejects.toThrow('one line');
  await expect(client.run('say a\0')).rejects.toThrow('NUL');
  expect(await client.run('é'.repeat(723))).toBe('ok');
  expect(server.commands).toHaveLength(1);
});

it('sends a read again after a dropped connection, and never a write', async () => {
  const server = await startServer((command, socket) =>
    server.commands.filter((seen) => seen === command).length === 1 ? void socket.destroy() : 'ok',
  );
  const client = await startClient(server.port);
  await expect(client.run('give')).rejects.toMatchObject({ code: 'connection_lost', mayHaveRun: true });
  expect(await client.read('list')).toBe('ok');
  expect(server.commands).toEqual(['give', 'list', 'list']);
});

it('gives up on a silent server, and goes on with a fresh connection', async () => {
  const server = await startServer((command) => (command === 'slow' ? undefined : command));
  const client = await startClient(server.port, { timeoutMs: 1000 });
  await expect(client.run('slow')).rejects.toMatchObject({ code: 'timeout', mayHaveRun: true });
  expect(await client.run('next')).toBe('next');
  expect([server.commands, server.sockets.size]).toEqual([['slow', 'next'], 2]);
});

it('names a wrong password, and logs in by itself once it is corrected', async () => {
  const server = await startServer(() => 'ok');
  let password = 'hunter2';
  const client = await startClient(server.port, { password: () => password });
  await expect(client.run('list')).rejects.toMatchObject({ code: 'wrong_password', mayHaveRun: false });
  expect(client.problem.message).not.toContain('hunter2');
  password = 'secret';
  await expect.poll(() => client.connected).toBe(true);
});

it('says that the server is down, with no address, and comes back with it', async () => {
  const first = await startServer(() => 'ok');
  const client = await startClient(first.port);
  await first.stop();
  await expect.poll(() => client.problem?.code).toBe('server_down');
  expect(client.problem.message).not.toContain('127.0.0.1');
  await startServer(() => 'ok', first.port);
  await expect.poll(() => client.connected).toBe(true);
});

it('tells a port that is not RCON', async () => {
  const server = createServer((socket) => socket.resume().end('HTTP/1.1 400 Bad Request\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  expect((await startClient(server.address().port)).problem.code).toBe('not_rcon');
});

it.each([
  ['vanilla', 'list uuids'],
  ['Paper, where a plugin has taken over list', 'minecraft:list uuids'],
])('lists the players with one command on %s', async (_, gamesOwn) => {
  const server = await startServer((command) =>
    command === gamesOwn ? 'There are 0 of a max of 20 players online: ' : '§6Something else',
  );
  const settings = {
    rcon: { port: server.port, password: 'secret', 'timeout-seconds': 20, 'max-command-bytes': 1446 },
  };
  const rcon = new Rcon({ settings, properties: async () => undefined, onChange() {} });
  onTestFinished(() => rcon.onApplicationShutdown());
  rcon.onApplicationBootstrap();
  await expect.poll(() => rcon.link.status.state).toBe('connected');
  await rcon.hasNamespaces();
  server.commands.length = 0;

  expect(parsePlayerList(await rcon.read('list uuids'))).toEqual({ max: 20, players: [] });
  await rcon.run('list');
  expect(server.commands).toEqual([gamesOwn, 'list']);
});
