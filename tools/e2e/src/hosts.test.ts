import { execFileSync, fork, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chownSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { describe, expect, it, onTestFinished } from 'vitest';
import { freePorts } from './rig/game-server.ts';
import { MODEL_KEY, says, turn } from './rig/model.ts';
import { cleanEnvironment, CLI, ROOT, Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const NO_BOT = { servers: { default: { bot: { enabled: false } } } };
const isRoot = process.getuid?.() === 0;
/** Neither Postgres nor PgBouncer runs as root. */
const USER = isRoot ? { uid: 65_534, gid: 65_534 } : {};
const PATH = `${process.env.PATH}:/usr/sbin`;

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-hosts-'));
  if (isRoot) chownSync(folder, USER.uid, USER.gid);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function doctor(env, ...flags) {
  const child = spawn(process.execPath, [CLI, 'doctor', '--json', ...flags], {
    env: { ...cleanEnvironment(), ...env },
    cwd: tmpdir(),
  });
  const { findings } = JSON.parse((await child.stdout.toArray()).join(''));
  return Object.fromEntries(findings.map((finding) => [finding.check, finding]));
}

describe('a Postgres of its own', () => {
  /** Through the program that stands for Postgres on Windows. */
  async function startThroughPgCtl() {
    const [folder, [port]] = [scratch(), await freePorts(1)];
    const bin = dirname(/is at (.*)\.$/.exec((await doctor({})).postgres.message)[1]);
    const cluster = join(folder, 'cluster');
    const options = { ...USER, cwd: folder, env: { PATH } };
    execFileSync(join(bin, 'initdb'), ['-D', cluster, '-U', 'ada', '--no-sync', '--auth', 'trust'], options);
    // The checkout may be closed to that user.
    writeFileSync(join(folder, 'pg-ctl.mjs'), readFileSync(join(ROOT, 'dist/cli/pg-ctl.js')));
    const args = [join(bin, 'pg_ctl'), cluster, `-p ${port} -c unix_socket_directories=`];
    const start = () =>
      fork(join(folder, 'pg-ctl.mjs'), args, {
        ...options,
        execArgv: [],
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      });
    const pid = () => Number(/^(\d+)\n[^]*\nready/.exec(readFileSync(join(cluster, 'postmaster.pid'), 'utf8'))?.[1]);
    const child = start();
    await until('Postgres', pid);
    onTestFinished(() => void spawnSync(args[0], ['stop', '-D', cluster, '-m', 'immediate'], options));
    return { child, start, pid, port, folder };
  }

  it('runs through pg_ctl, takes the place of one left behind, and stops with its launcher', async () => {
    const { child, start, pid } = await startThroughPgCtl();
    const orphan = pid();
    child.kill('SIGKILL');
    const next = start();
    await until('a new Postgres', () => pid() && pid() !== orphan);
    next.disconnect();
    expect(await once(next, 'exit')).toEqual([0, null]);
    expect(pid).toThrow('ENOENT');
  });

  it.runIf(process.env.CI || spawnSync('pgbouncer', ['-V'], { env: { PATH } }).status === 0)(
    'serves the platform from behind PgBouncer, pooled by transaction',
    async () => {
      const [{ port, folder }, [front]] = [await startThroughPgCtl(), await freePorts(1)];
      const settings = [
        '[databases]',
        `* = host=127.0.0.1 port=${port} user=ada`,
        '[pgbouncer]',
        'listen_addr = 127.0.0.1',
      ];
      settings.push(`listen_port = ${front}`, 'unix_socket_dir =', 'auth_type = any', 'pool_mode = transaction');
      // Each transaction then reaches another connection than the last.
      settings.push('server_round_robin = 1');
      writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
      const bouncer = spawn('pgbouncer', ['pgbouncer.ini'], { ...USER, cwd: folder, env: { PATH }, stdio: 'ignore' });
      onTestFinished(() => void bouncer.kill('SIGKILL'));
      const DATABASE_URL = `postgres://ada@127.0.0.1:${front}/postgres`;
      await expect.poll(async () => (await doctor({ DATABASE_URL })).postgres.status).toBe('ok');

      const stack = await Stack.start(NO_BOT, { DATABASE_URL, ANTHROPIC_API_KEY: MODEL_KEY });
      onTestFinished(() => stack.stop());
      await stack.tool('remember', { title: 'The bridge is out' });
      for (let call = 0; call < 10; call++)
        expect(await stack.tool('recall', { query: 'bridge' })).toEqual({ lines: [expect.stringContaining('bridge')] });
      stack.model.on('hello', turn(says('Hello.')));
      expect(await stack.run('hello')).toMatchObject({ status: 'done', reply: 'Hello.' });
    },
    240_000,
  );

  it('with a certificate from a private authority gets the fix named', async () => {
    const folder = scratch();
    const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
    const subject = ['-subj', '/CN=localhost', '-keyout', key, '-out', cert];
    execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject], { stdio: 'ignore' });
    // As far as Postgres's answer to the request for TLS.
    const server = createServer((socket) =>
      socket.once('data', () => {
        socket.write('S');
        new TLSSocket(socket, { isServer: true, key: readFileSync(key), cert: readFileSync(cert) }).on(
          'error',
          () => undefined,
        );
      }),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const DATABASE_URL = `postgres://ada@127.0.0.1:${server.address().port}/postgres?sslmode=verify-full`;
    expect((await doctor({ DATABASE_URL })).postgres).toMatchObject({
      status: 'fault',
      message: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
    });
  });
});

it('names a full disk at once, and recovers when it has been freed', async ({ skip }) => {
  const stack = await Stack.prepare(NO_BOT);
  skip(
    spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=120m,mode=711', 'tmpfs', stack.dataDir]).status !== 0,
    'It needs to mount a small disk',
  );
  onTestFinished(async () => {
    await stack.halt();
    execFileSync('umount', ['--lazy', stack.dataDir]);
    await stack.stop();
  });
  await expect(stack.launch()).rejects.toThrow(/nearly full: 1\d\d MB are free/);

  execFileSync('mount', ['-o', 'remount,size=300m', stack.dataDir]);
  await stack.launch();
  const fill = (x) => stack.tool('fill_blocks', { from: { x, y: -50, z: 9 }, to: { x, y: -50, z: 9 }, block: 'stone' });
  const readiness = async () => (await fetch(`${stack.connection.url}/readyz`)).status;
  await stack.console('forceload add 0 0');
  expect(await fill(0)).toMatchObject({ status: 'done' });

  const filler = join(stack.dataDir, 'filler');
  expect(() => {
    for (;;) appendFileSync(filler, Buffer.alloc(2 ** 20));
  }).toThrow('ENOSPC');
  // These are the writes that NATS chokes on.
  for (const x of [1, 2, 3]) await fill(x);
  await expect.poll(readiness).toBe(503);
  await expect.poll(() => stack.output.match(/nearly full/g)).toHaveLength(2);
  expect((await doctor({}, '--data-dir', stack.dataDir)).disk).toMatchObject({ status: 'fault' });

  rmSync(filler);
  await expect.poll(readiness, { timeout: 60_000 }).toBe(200);
  await expect.poll(() => fill(-1), { timeout: 60_000, interval: 1_000 }).toMatchObject({ status: 'done' });
  const steve = await until('the game', () => stack.console('list').then(() => stack.join('Steve')));
  stack.model.on('hello', turn(says('Back again.')));
  await steve.ask('!agent hello', 'Confirm');
  steve.bot.chat(await steve.button('hello'));
  await steve.sees('Back again.');
}, 300_000);
