import type { Run } from '@lodewright/contracts';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import pg from 'pg';
import { stringify } from 'yaml';
import { attachedServer } from './attached-server.ts';
import { MODEL_KEY, StandInModel } from './model.ts';
import { Player } from './player.ts';
import { Console } from './rcon.ts';
import { until } from './until.ts';

const findRoot = (folder: string): string => (existsSync(join(folder, 'nx.json')) ? folder : findRoot(dirname(folder)));

export const ROOT = findRoot(import.meta.dirname);
export const CLI = join(ROOT, 'apps/cli/bin/lodewright.js');

/** All that the product gets of this machine's environment: enough to find its programs, and no credential. */
export function cleanEnvironment(): Record<string, string> {
  const kept = [
    'PATH',
    'HOME',
    'TMPDIR',
    'TEMP',
    'SystemRoot',
    'LOCALAPPDATA',
    'XDG_CACHE_HOME',
    'NODE_EXTRA_CA_CERTS',
    'LODEWRIGHT_CACHE_DIR',
  ];
  return Object.fromEntries(kept.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

interface Connection {
  url: string;
  token: string;
  pids: Record<string, number>;
  health: Record<string, string>;
  practice: { port: number; version: string; directory: string };
  server?: { kind: string; port: number; version: string; directory: string };
}

type Sections = Record<string, object>;

export interface Answer<Body> {
  status: number;
  headers: Headers;
  body: Body;
}

/** The whole platform, started as a user starts it, with a stand-in model and a flat practice world. */
export class Stack {
  readonly folder = mkdtempSync(join(tmpdir(), 'lodewright-'));
  readonly dataDir = join(this.folder, 'data');
  readonly settingsFile = join(this.folder, 'lodewright.yml');
  /** What the launcher has printed. */
  output = '';
  private launcher: ChildProcess | undefined;
  private readonly closers: (() => unknown)[] = [];

  private constructor(
    readonly model: StandInModel,
    private readonly settings: Sections,
    private readonly env: Record<string, string>,
  ) {
    this.writeSettings({});
  }

  static start(settings?: Sections, env?: Record<string, string>, flags: string[] = []): Promise<Stack> {
    return Stack.startWith([process.execPath, CLI, 'start', ...flags], settings, env);
  }

  /** With the practice server on a copy of a world that the game saved. */
  static onWorld(folder: string, settings?: Sections, env?: Record<string, string>): Promise<Stack> {
    return Stack.start(settings, env, ['--world', resolve(folder)]);
  }

  /** With an empty data folder, to fill before `launch`. */
  static async prepare(settings: Sections): Promise<Stack> {
    const stack = new Stack(await StandInModel.start(), settings, { ANTHROPIC_API_KEY: MODEL_KEY });
    mkdirSync(stack.dataDir);
    return stack;
  }

  static async startWith(
    command: string[],
    settings: Sections = {},
    env: Record<string, string> = { ANTHROPIC_API_KEY: MODEL_KEY },
  ): Promise<Stack> {
    const stack = new Stack(await StandInModel.start(), settings, env);
    await stack.launch(command);
    return stack;
  }

  get connection(): Connection {
    const connection = JSON.parse(readFileSync(join(this.dataDir, 'connection.json'), 'utf8')) as Connection;
    return attachedServer ? { ...connection, practice: attachedServer.game } : connection;
  }

  async launch(command = [process.execPath, CLI, 'start']): Promise<void> {
    const [program = '', ...args] = [
      ...command,
      '--port',
      '0',
      '--data-dir',
      this.dataDir,
      '--config',
      this.settingsFile,
    ];
    // The launcher stops when its IPC channel closes, so a test runner that is killed leaves nothing behind.
    const launcher = spawn(program, args, {
      cwd: ROOT,
      env: { ...cleanEnvironment(), ...attachedServer?.env, ...this.env },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.launcher = launcher;
    for (const stream of [launcher.stdout, launcher.stderr]) stream?.on('data', (text) => (this.output += text));
    await until('the launcher', () => launcher.exitCode !== null || this.connection, 150_000);
    if (launcher.exitCode !== null) throw new Error(`The launcher ended:\n${this.output}`);
  }

  /** Replaces the settings file. Each section given is laid over the same section of those that the stack began with. */
  writeSettings(changes: Sections): void {
    const all: Sections = {
      practice: { world: 'flat', operators: ['Steve'] },
      models: { agent: { 'base-url': this.model.url } },
    };
    for (const [name, section] of [...Object.entries(this.settings), ...Object.entries(changes)])
      all[name] = Array.isArray(section) ? section : { ...all[name], ...section };
    writeFileSync(this.settingsFile, stringify(all));
  }

  async reload(changes: Sections): Promise<void> {
    this.writeSettings(changes);
    const { status, body } = await this.rest('POST', '/v1/config/reload');
    if (status !== 200) throw new Error(`The reload failed: ${JSON.stringify(body)}`);
  }

  async rest<Body = Record<string, unknown>>(
    method: string,
    path: string,
    body?: unknown,
    token?: string,
  ): Promise<Answer<Body>> {
    const { connection } = this;
    const response = await fetch(connection.url + path, {
      method,
      headers: { authorization: `Bearer ${token ?? connection.token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: (await response.json()) as Body };
  }

  /** A tool's result over REST, or the problem. */
  async tool(name: string, input: object = {}, token?: string): Promise<Record<string, unknown>> {
    const { body } = await this.rest('POST', `/v1/servers/default/tools/${name}`, input, token);
    return (body.result as Record<string, unknown> | undefined) ?? body;
  }

  /** Into the schematics folder. `name` may end in a query. */
  async upload(
    name: string,
    bytes: Uint8Array,
    token = this.connection.token,
  ): Promise<Answer<Record<string, unknown>>> {
    const response = await fetch(`${this.connection.url}/v1/servers/default/schematics/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: bytes,
    });
    return {
      status: response.status,
      headers: response.headers,
      body: (await response.json()) as Record<string, unknown>,
    };
  }

  async newToken(fields: object): Promise<{ id: string; token: string }> {
    return (await this.rest<{ id: string; token: string }>('POST', '/v1/tokens', fields)).body;
  }

  async startRun(prompt: string, player?: string): Promise<string> {
    return (await this.rest<{ id: string }>('POST', '/v1/servers/default/runs', { prompt, player })).body.id;
  }

  endOf(id: string): Promise<Run> {
    return until(`the run ${id} to end`, async () => {
      const { body } = await this.rest<Run>('GET', `/v1/runs/${id}`);
      return body.finishedAt ? body : null;
    });
  }

  async run(prompt: string, player?: string): Promise<Run> {
    return this.endOf(await this.startRun(prompt, player));
  }

  async mcp(token = this.connection.token, path = '/mcp'): Promise<Client> {
    const client = new Client({ name: 'lodewright-tests', version: '1' });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(this.connection.url + path), { requestInit }));
    this.closers.push(() => client.close());
    return client;
  }

  cli(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
    return new Promise((resolve) =>
      execFile(
        process.execPath,
        [CLI, ...args, '--data-dir', this.dataDir],
        { env: cleanEnvironment() },
        (error, stdout, stderr) => resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
      ),
    );
  }

  async join(name: string): Promise<Player> {
    const { port, version } = this.connection.practice;
    const player = await Player.join(name, port, version);
    this.closers.push(() => player.bot.end());
    return player;
  }

  /** Runs a command on the game's own console, with no gate, and returns the raw reply. */
  async console(command: string): Promise<string> {
    const rcon = await Console.open(this.connection.practice.directory);
    return rcon.run(command).finally(() => rcon.close());
  }

  /** A client of the launcher's own Postgres. The caller ends it. */
  async database(): Promise<pg.Client> {
    const read = (path: string): string => readFileSync(join(this.dataDir, 'postgres', path), 'utf8');
    const port = Number(read('cluster/postmaster.pid').split('\n')[3]);
    const password = read('password').trim();
    const client = new pg.Client({ host: '127.0.0.1', port, user: 'lodewright', database: 'postgres', password });
    await client.connect();
    return client;
  }

  async sql(text: string, values: unknown[] = []): Promise<unknown[]> {
    const client = await this.database();
    return (await client.query<object>(text, values).finally(() => client.end())).rows;
  }

  async link(name: 'rcon' | 'log' | 'bot'): Promise<{ state: string; message: string | null } | undefined> {
    const { body } = await this.rest<{ items: Record<string, { state: string; message: string | null }>[] }>(
      'GET',
      '/v1/servers',
    );
    return body.items[0]?.[name];
  }

  async botJoined(): Promise<void> {
    await until('the bot to join', async () => (await this.link('bot'))?.state === 'connected', 60_000);
  }

  /** Signals one of the launcher's children, and returns a function that waits until its successor is ready. */
  kill(child: string, signal: NodeJS.Signals = 'SIGKILL'): () => Promise<unknown> {
    const pid = this.connection.pids[child];
    if (!pid) throw new Error(`${child} is not running`);
    process.kill(pid, signal);
    return () =>
      until(`${child} to be back`, async () => {
        const { pids, health } = this.connection;
        if (!pids[child] || pids[child] === pid) return false;
        return (await Promise.all(Object.values(health).map((url) => fetch(`${url}/readyz`)))).every(({ ok }) => ok);
      });
  }

  /** Also removes its connection file, which `launch` would take for a new start's. */
  killLauncher(): void {
    this.launcher?.kill('SIGKILL');
    rmSync(join(this.dataDir, 'connection.json'));
  }

  log(child: string): string {
    return readFileSync(join(this.dataDir, 'logs', `${child}.log`), 'utf8');
  }

  /** Stops the platform and keeps its data, so that `launch` can start it again. */
  async halt(): Promise<void> {
    for (const close of this.closers.splice(0)) await close();
    if (this.launcher?.exitCode !== null || this.launcher.signalCode) return;
    this.launcher.kill('SIGINT');
    await once(this.launcher, 'exit');
  }

  async stop(): Promise<void> {
    await this.halt();
    this.model.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
