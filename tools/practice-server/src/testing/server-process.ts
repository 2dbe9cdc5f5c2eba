import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import mineflayer, { type Bot } from 'mineflayer';
import { RconSocket } from './rcon-socket.ts';

const BUNDLE = join(import.meta.dirname, '../../../../dist/practice-server/main.js');

async function freePorts(): Promise<number[]> {
  const servers = [createServer(), createServer()].map((server) => server.listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** The built server as a child process, with an empty environment and a folder of its own. */
export class ServerProcess {
  readonly directory = mkdtempSync(join(tmpdir(), 'practice-server-'));
  port = 0;
  rconPort = 0;
  stderr = '';
  child!: ChildProcess;
  exited!: Promise<number | null>;
  rcon!: RconSocket;

  constructor(public version = '1.21.4') {}

  /** On a copy of a world that the game saved, at the version that fits it. */
  static async onWorld(folder: string, ...flags: string[]): Promise<ServerProcess> {
    return new ServerProcess('').start('--world', folder, ...flags);
  }

  /** Resolves once it is ready, or has exited. */
  async start(...flags: string[]): Promise<this> {
    [this.port = 0, this.rconPort = 0] = await freePorts();
    const args = [
      '--directory',
      this.directory,
      '--port',
      this.port,
      '--rcon-port',
      this.rconPort,
      ...(this.version ? ['--version', this.version] : []),
      ...flags,
    ];
    this.child = spawn(process.execPath, [BUNDLE, ...args.map(String)], {
      env: {},
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    const { stdout, stderr } = this.child;
    this.exited = Promise.all([once(this.child, 'exit'), stderr && once(stderr, 'end')]).then(
      () => this.child.exitCode,
    );
    stderr?.on('data', (data: Buffer) => (this.stderr += data.toString()));
    const ready = new Promise((resolve) =>
      stdout?.on('data', (data: Buffer) => data.includes('RCON running') && resolve('ready')),
    );
    if ((await Promise.race([ready, this.exited])) !== 'ready') return this;
    this.rcon = await this.logIn();
    this.version ||= /server version (\S+)/.exec(this.log)?.[1] ?? '';
    return this;
  }

  file(name: string): string {
    return readFileSync(join(this.directory, name), 'utf8');
  }

  get log(): string {
    return this.file('logs/latest.log');
  }

  get password(): string {
    return /^rcon\.password=(.*)$/m.exec(this.file('server.properties'))?.[1] ?? '';
  }

  async logIn(): Promise<RconSocket> {
    const rcon = await RconSocket.open(this.rconPort);
    await rcon.request(1, 3, this.password);
    return rcon;
  }

  /** A player, and every line of chat that it is shown. */
  async join(username: string): Promise<Bot & { heard: string[] }> {
    const bot = mineflayer.createBot({
      host: '127.0.0.1',
      port: this.port,
      username,
      version: this.version,
      auth: 'offline',
    });
    const heard: string[] = [];
    bot.on('messagestr', (line) => void heard.push(line));
    await once(bot, 'spawn');
    return Object.assign(bot, { heard });
  }

  stop(): Promise<number | null> {
    this.child.kill();
    return this.exited;
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.directory, { recursive: true });
  }
}
