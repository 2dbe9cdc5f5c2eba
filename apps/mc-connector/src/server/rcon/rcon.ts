import { Failure, NEEDS_RCON } from '@lodewright/contracts';
import { keepSpaces, parsePlayerList } from '@lodewright/minecraft';
import { inBackground } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Histogram } from 'prom-client';
import { Link } from '../config/link.ts';
import { ServerConfig } from '../config/server-config.ts';
import { FolderError } from '../folder/text-file.ts';
import { closedWhileRunning, rconAddress, switchedOff } from './rcon-address.ts';
import { RconClient } from './rcon-client.ts';
import { notRcon, type RconAddress } from './rcon-connection.ts';
import { RconError, type RconErrorCode } from './rcon-error.ts';

const NAMESPACE = 'minecraft:';
/** It parses only where SNBT has escapes, from 1.21.5. */
const ESCAPE_PROBE = String.raw`execute if data storage lodewright:probe {a:"\u0020"}`;

/** For commands on blocks. The game generates a chunk before it answers, on a slow host for many seconds. */
export const SLOW_COMMAND_MS = 120_000;

const FAILURE_CODES: Partial<Record<RconErrorCode, string>> = {
  invalid_command: 'invalid_input',
  busy: 'busy',
  reply_too_long: 'too_large',
};

const commandSeconds = new Histogram({
  name: 'lodewright_rcon_command_seconds',
  help: 'RCON commands, from joining the queue to the end of the reply',
  labelNames: ['code'],
  buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
});

/** The server's console. Commands go out in the order of the calls, and the methods throw only `Failure`. */
@Injectable()
export class Rcon implements OnApplicationBootstrap, OnApplicationShutdown {
  readonly link = new Link('rcon');
  private readonly client: RconClient;
  private readonly listeners: (() => void)[] = [];
  private namespaced?: Promise<boolean>;
  private hasSnbtEscapes = false;

  constructor(private readonly config: ServerConfig) {
    this.client = new RconClient({
      address: () => this.address(),
      explain: (error) => this.explain(error),
      limits: () => {
        const { rcon } = config.settings;
        return { timeoutMs: rcon['timeout-seconds'] * 1000, maxCommandBytes: rcon['max-command-bytes'] };
      },
      onChange: (problem) => {
        if (config.isBotAlone) this.link.retire(NEEDS_RCON);
        else if (problem) this.link.set('connecting', problem.message);
        else this.connected();
      },
    });
    if (config.isBotAlone) this.link.retire(NEEDS_RCON);
    config.onChange(
      ({ directory, host, rcon }) => [directory, host, rcon.enabled, rcon.port, rcon.password],
      () => inBackground('connect to RCON', this.client.reconnect()),
    );
  }

  onApplicationBootstrap(): void {
    inBackground('connect to RCON', this.client.start());
  }

  onApplicationShutdown(): void {
    this.client.stop();
  }

  /** Called at every login. The server may have restarted since the last, with another version or world. */
  onConnect(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Then every command fails as `needs_rcon`. */
  get isOff(): boolean {
    return this.config.isBotAlone;
  }

  /** The longest command that `read` and `write` take. */
  get maxOwnCommandBytes(): number {
    return this.config.settings.rcon['max-command-bytes'] - NAMESPACE.length;
  }

  /** The network's share of each command's time. */
  get roundTripMs(): number {
    return this.client.roundTripMs;
  }

  /** Sends somebody's command with the meaning that it has, at most once. */
  async run(command: string, leastTimeoutMs?: number): Promise<string> {
    this.requireOn();
    return measured(
      'write',
      this.client.run((await this.hasNamespaces()) ? this.forBukkit(command) : command, leastTimeoutMs),
    );
  }

  /** One of our own vanilla commands that changes nothing. It is sent again if the connection drops. */
  async read(command: string, leastTimeoutMs?: number): Promise<string> {
    this.requireOn();
    return measured(
      'read',
      this.client.read((await this.hasNamespaces()) ? this.forBukkit(NAMESPACE + command) : command, leastTimeoutMs),
    );
  }

  /** One of our own vanilla commands that changes something. It is sent at most once. */
  async write(command: string, leastTimeoutMs?: number): Promise<string> {
    this.requireOn();
    return measured(
      'write',
      this.client.run((await this.hasNamespaces()) ? this.forBukkit(NAMESPACE + command) : command, leastTimeoutMs),
    );
  }

  /** True on Bukkit and its forks, where a plugin can take over `list`, and `minecraft:list` is still the game's. */
  hasNamespaces(): Promise<boolean> {
    if (this.isOff) return Promise.resolve(false);
    this.namespaced ??= this.probeBukkit().catch((error: unknown) => {
      this.namespaced = undefined;
      throw error;
    });
    return this.namespaced;
  }

  private requireOn(): void {
    if (this.isOff) throw new Failure('needs_rcon', NEEDS_RCON);
  }

  private async probeBukkit(): Promise<boolean> {
    const ask = (command: string): Promise<string> => measured('read', this.client.read(NAMESPACE + command));
    if (parsePlayerList(await ask('list uuids')) === undefined) return false;
    this.hasSnbtEscapes = !(await ask(ESCAPE_PROBE)).includes('<--[HERE]');
    return true;
  }

  private forBukkit(command: string): string {
    return keepSpaces(command, this.hasSnbtEscapes);
  }

  private connected(): void {
    this.link.set('connected');
    this.namespaced = undefined;
    for (const listener of this.listeners) listener();
  }

  async address(): Promise<RconAddress> {
    if (this.isOff) throw new RconError('not_configured', NEEDS_RCON);
    try {
      return rconAddress(this.config.settings, await this.config.properties());
    } catch (error) {
      throw error instanceof FolderError ? new RconError('not_configured', error.message) : error;
    }
  }

  /** A closed port alone does not tell a server that is down from one with RCON switched off. */
  private async explain(error: RconError): Promise<RconError> {
    if (error.code === 'silent') return this.explainSilence(error);
    if (error.code !== 'server_down') return error;
    try {
      const folder = await this.config.properties();
      const off = folder && switchedOff(folder);
      if (off) return off;
      const { status } = await this.config.ping();
      return status ? closedWhileRunning((await this.address()).port) : error;
    } catch {
      return error;
    }
  }

  /** The port that players join is silent too. A server that answers there is not frozen. */
  private async explainSilence(error: RconError): Promise<RconError> {
    const pinged = await this.config.ping().catch(() => undefined);
    return pinged?.status ? notRcon((await this.address()).port) : error;
  }
}

async function measured(effect: 'read' | 'write', sending: Promise<string>): Promise<string> {
  const stopClock = commandSeconds.startTimer();
  try {
    const reply = await sending;
    stopClock({ code: 'ok' });
    return reply;
  } catch (error) {
    if (!(error instanceof RconError)) throw error;
    stopClock({ code: error.code });
    const code = FAILURE_CODES[error.code];
    if (code || !error.mayHaveRun) throw new Failure(code ?? 'unavailable', error.message);
    if (effect === 'write') throw new Failure('outcome_unknown', error.message);
    throw new Failure(
      'unavailable',
      'The Minecraft server did not answer. It may be overloaded or stopping: try again.',
    );
  }
}
