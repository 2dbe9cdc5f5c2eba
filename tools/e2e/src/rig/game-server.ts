import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Console } from './rcon.ts';
import { ROOT } from './stack.ts';
import { until } from './until.ts';

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A practice server that the launcher does not run, for a platform with several servers. */
export class GameServer {
  readonly directory = mkdtempSync(join(tmpdir(), 'lodewright-game-'));
  child!: ChildProcess;
  /** Its log, across restarts. */
  output = '';

  private constructor(
    readonly port: number,
    readonly rconPort: number,
    private readonly flags: string[],
  ) {}

  static async start(flags: string[], properties = ''): Promise<GameServer> {
    const [port = 0, rconPort = 0] = await freePorts(2);
    const server = new GameServer(port, rconPort, flags);
    writeFileSync(join(server.directory, 'server.properties'), properties);
    await server.launch();
    return server;
  }

  /** On a copy of a world that the game saved, at the version that fits it. */
  static onWorld(folder: string, flags: string[] = [], properties = ''): Promise<GameServer> {
    return GameServer.start(['--world', resolve(folder), ...flags], properties);
  }

  get version(): string {
    return /server version (\S+)/.exec(this.output)?.[1] ?? '';
  }

  /** Also starts it again after a kill, on the same ports. */
  async launch(): Promise<void> {
    const ports = ['--port', String(this.port), '--rcon-port', String(this.rconPort)];
    const args = [join(ROOT, 'dist/practice-server/main.js'), '--directory', this.directory, ...ports, ...this.flags];
    this.child = spawn(process.execPath, args, { env: {}, stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
    this.child.stdout?.on('data', (text) => (this.output += text));
    await until('a practice server', () => this.console('list'), 120_000);
  }

  async console(command: string): Promise<string> {
    const rcon = await Console.open(this.directory);
    return rcon.run(command).finally(() => rcon.close());
  }

  async stop(): Promise<void> {
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit');
    rmSync(this.directory, { recursive: true, force: true });
  }
}
