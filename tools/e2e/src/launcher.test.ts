import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { startBareNats } from './rig/nats-access.ts';
import { cleanEnvironment, CLI } from './rig/stack.ts';

const SERVICES = ['agent-orchestrator', 'gateway', 'mc-connector', 'memory', 'prompt-vote'];

interface Connection {
  url: string;
  token: string;
  pids: Record<string, number>;
  practice: { port: number; version: string; directory: string } | null;
  health: Record<string, string>;
}

const launchers: Launcher[] = [];
const folders: string[] = [];

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-launcher-'));
  folders.push(folder);
  return folder;
}

/** `lodewright start` as a user runs it, from a folder of its own. */
class Launcher {
  output = '';
  readonly process: ChildProcess;
  readonly exitCode: Promise<unknown>;
  readonly dataDir: string;

  constructor(cwd: string, args = ['--port', '0'], variables: NodeJS.ProcessEnv = {}) {
    const env = { ...cleanEnvironment(), LODEWRIGHT_PRACTICE__WORLD: 'flat', ...variables };
    this.dataDir = join(cwd, '.lodewright');
    this.process = spawn(process.execPath, [CLI, 'start', ...args], {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream?.on('data', (chunk: Buffer) => (this.output += chunk.toString()));
    }
    this.exitCode = once(this.process, 'close').then(([code]: unknown[]) => code);
    launchers.push(this);
  }

  get connection(): Connection {
    return JSON.parse(readFileSync(join(this.dataDir, 'connection.json'), 'utf8')) as Connection;
  }

  async ready(): Promise<this> {
    const isReady = (): boolean => this.output.includes('Press Ctrl-C to stop');
    await vi.waitUntil(() => isReady() || this.process.exitCode !== null, { timeout: 150_000 });
    if (!isReady()) throw new Error(this.output);
    return this;
  }
}

function stillRunning(pids: Record<string, number>): string[] {
  const state = (pid: number): string => spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`], { encoding: 'utf8' }).stdout;
  return Object.entries(pids).flatMap(([name, pid]) => (/^\s*[^Z\s]/.test(state(pid)) ? [name] : []));
}

const readiness = (url: string | undefined): Promise<number> =>
  fetch(`${url}/readyz`).then(
    ({ status }) => status,
    () => 0,
  );

afterAll(async () => {
  for (const launcher of launchers) launcher.process.kill();
  await Promise.all(launchers.map(({ exitCode }) => exitCode));
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

describe('a start that cannot work', () => {
  it('names a port that is in use', async () => {
    const taken = createServer().listen(0, '127.0.0.1');
    await once(taken, 'listening');
    const { port } = taken.address() as AddressInfo;
    const launcher = new Launcher(newFolder(), ['--port', `${port}`]);
    expect(await launcher.exitCode).toBe(1);
    taken.close();
    expect(launcher.output).toContain(`Port ${port}, for the gateway, is already in use`);
  });

  it('names a mistake in the settings before it touches anything', async () => {
    const folder = newFolder();
    writeFileSync(join(folder, 'lodewright.yml'), 'agent:\n  max-turn: 3\n');
    const launcher = new Launcher(folder);
    expect(await launcher.exitCode).toBe(1);
    expect(launcher.output).toMatch(/line 2.*agent\.max-turns/);
    expect(existsSync(launcher.dataDir)).toBe(false);
  });

  it("shows a service's own reason", async () => {
    const launcher = new Launcher(newFolder(), undefined, { NATS_URL: 'nats://[', LODEWRIGHT_SERVERS: '{}' });
    expect(await launcher.exitCode).toBe(1);
    expect(launcher.output).toContain('could not start: NATS_URL is not an address');
  });
});

describe.skipIf(process.platform === 'win32')('a running launcher', () => {
  const folder = newFolder();
  let launcher: Launcher;

  beforeAll(async () => {
    launcher = await new Launcher(folder).ready();
  });

  it('prints where to join, a block for an MCP client and the missing key, and never the token', () => {
    const { url, token, practice } = launcher.connection;
    expect(launcher.output).toContain(`127.0.0.1:${practice?.port}`);
    expect(launcher.output).toContain(url);
    expect(launcher.output).toContain('ANTHROPIC_API_KEY is not set');
    expect(launcher.output).not.toContain(token);
    expect(JSON.parse(/^\{$.*^\}$/ms.exec(launcher.output)?.[0] ?? '')).toEqual({
      mcpServers: { lodewright: { command: process.execPath, args: [CLI, 'mcp', '--data-dir', launcher.dataDir] } },
    });
  });

  it('describes itself in a private connection.json, with the practice server attached', async () => {
    const { url, token, pids, health } = launcher.connection;
    expect(statSync(join(launcher.dataDir, 'connection.json')).mode & 0o777).toBe(0o600);
    expect(stillRunning(pids).sort()).toEqual([...SERVICES, 'nats', 'postgres', 'practice-server'].sort());
    for (const service of SERVICES) expect(await readiness(health[service])).toBe(200);
    const servers = await fetch(`${url}/v1/servers`, { headers: { authorization: `Bearer ${token}` } });
    expect(await servers.json()).toMatchObject({ items: [{ id: 'default', rcon: { state: 'connected' } }] });
    const commandLines = execFileSync('ps', ['-ww', '-o', 'args=', '-p', Object.values(pids).join()]).toString();
    expect(commandLines).not.toMatch(/[\w-]{43}/);
  });

  it('refuses a second start on its data folder', async () => {
    const second = new Launcher(folder);
    expect(await second.exitCode).toBe(1);
    expect(second.output).toContain(`already running on ${launcher.dataDir} (process ${launcher.process.pid})`);
    expect(await readiness(launcher.connection.url)).toBe(200);
  });

  it.each(['memory', 'postgres', 'nats'])('restarts %s after a crash, at the same address', async (name) => {
    const { pids, health } = launcher.connection;
    process.kill(Number(pids[name]), 'SIGKILL');
    await expect.poll(() => launcher.connection.pids[name] ?? pids[name]).not.toBe(pids[name]);
    await expect.poll(() => readiness(health.memory)).toBe(200);
  });

  it('starts and stops a connector as a reload adds and removes its server', async () => {
    const { url, token } = launcher.connection;
    const reload = async (settings: string): Promise<void> => {
      writeFileSync(join(folder, 'lodewright.yml'), settings);
      const request = { method: 'POST', headers: { authorization: `Bearer ${token}` } };
      await expect.poll(async () => (await fetch(`${url}/v1/config/reload`, request)).ok).toBe(true);
    };
    await reload('servers: { default: {}, lobby: { port: 1, rcon: { port: 1, password: x } } }');
    await expect.poll(() => readiness(launcher.connection.health['mc-connector:lobby'])).toBe(200);
    const { pids } = launcher.connection;
    await reload('');
    await expect.poll(() => stillRunning(pids)).not.toContain('mc-connector:lobby');
    await expect.poll(() => launcher.connection.pids).not.toHaveProperty(['mc-connector:lobby']);
  });

  it('leaves no child when it is killed, and starts again at once with the same token', async () => {
    const { pids, token } = launcher.connection;
    launcher.process.kill('SIGKILL');
    await launcher.exitCode;
    launcher = await new Launcher(folder).ready();
    expect(stillRunning(pids)).toEqual([]);
    expect(launcher.connection.token).toBe(token);
  });

  it('uses NATS_URL and DATABASE_URL, and is ready though its Minecraft server is down', async () => {
    const read = (path: string): string => readFileSync(join(launcher.dataDir, path), 'utf8');
    const nats = await startBareNats(launcher.connection.pids.nats);
    const postgresPort = read('postgres/cluster/postmaster.pid').split('\n')[3];
    const guest = await new Launcher(newFolder(), undefined, {
      NATS_URL: nats.url,
      DATABASE_URL: `postgres://lodewright:${read('postgres/password').trim()}@127.0.0.1:${postgresPort}/template1`,
      LODEWRIGHT_SERVERS: '{ lobby: { port: 1, rcon: { port: 1, password: x } } }',
    }).ready();
    expect(Object.keys(guest.connection.pids).sort()).toEqual(SERVICES);
    expect(guest.connection.practice).toBeNull();
    expect(guest.output).toMatch(/"lobby" is not attached yet\. .*RCON port 1\b/);
    guest.process.kill('SIGTERM');
    expect(await guest.exitCode).toBe(0);
    nats.stop();
  });

  it('stops everything on Ctrl-C', async () => {
    const { pids } = launcher.connection;
    launcher.process.kill('SIGINT');
    expect(await launcher.exitCode).toBe(0);
    expect(stillRunning(pids)).toEqual([]);
    expect(existsSync(join(launcher.dataDir, 'connection.json'))).toBe(false);
    expect(existsSync(join(launcher.dataDir, 'settings-in-force.json'))).toBe(false);
    expect(readFileSync(join(launcher.dataDir, 'logs/postgres.log'), 'utf8')).toMatch(
      /database system is shut down\n$/,
    );
  });
});
