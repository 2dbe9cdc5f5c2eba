import { MAX_COMMAND_BYTES } from '@lodewright/minecraft';
import { type RconAddress, RconConnection } from './rcon-connection.ts';
import { RconError } from './rcon-error.ts';

const MAX_WAITING_COMMANDS = 4096;
const LOGIN_TIMEOUT_MS = 5000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

export interface RconOptions {
  /** Asked before every attempt, so that a corrected password needs no restart. May throw an RconError. */
  address(): Promise<RconAddress>;
  /** Read for every command. `timeoutMs` bounds the wait for a turn, and then the wait for the reply. */
  limits(): { timeoutMs: number; maxCommandBytes: number };
  /** May replace the reason for a failed attempt with a better one. */
  explain?(error: RconError): Promise<RconError>;
  /** With no argument, the client has just logged in. */
  onChange?(problem?: RconError): void;
}

/** Keeps one connection to the server, and sends commands over it in turn. */
export class RconClient {
  /** Why there is no connection. */
  problem?: RconError;
  private connection?: RconConnection;
  private connecting?: Promise<void>;
  private retry?: NodeJS.Timeout;
  private failures = 0;
  private failedAt = -Infinity;
  private generation = 0;
  private stopped = false;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly options: RconOptions) {}

  get connected(): boolean {
    return this.connection?.isOpen ?? false;
  }

  get roundTripMs(): number {
    return this.connection?.isOpen ? this.connection.roundTripMs : 0;
  }

  /** Settles after the first attempt, whatever its outcome. Later attempts go on in the background. */
  start(): Promise<void> {
    return this.connect();
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.retry);
    this.connection?.close();
  }

  /** Logs in afresh, once the commands that already wait have had their turn. */
  reconnect(): Promise<void> {
    return this.inTurn(async () => {
      await this.connecting;
      this.generation++;
      this.connection?.close();
      this.failures = 0;
      await this.connect();
    });
  }

  /** Sends a command at most once. With `leastTimeoutMs`, it may wait longer than the limits say. */
  async run(command: string, leastTimeoutMs = 0): Promise<string> {
    const { maxCommandBytes, ...limits } = this.options.limits();
    const timeoutMs = Math.max(limits.timeoutMs, leastTimeoutMs);
    checkCommand(command, Math.min(maxCommandBytes, MAX_COMMAND_BYTES));
    if (this.waiting >= MAX_WAITING_COMMANDS) throw busy(`${MAX_WAITING_COMMANDS} commands are waiting`);
    const deadline = performance.now() + timeoutMs;
    return this.inTurn(async () => {
      if (!this.connected && performance.now() - this.failedAt >= FIRST_RETRY_MS) await this.connect();
      if (!this.connection?.isOpen) throw this.problem ?? busy('the connection is closing');
      if (performance.now() > deadline) throw busy(`earlier commands took more than ${timeoutMs / 1000} s`);
      return this.connection.send(command, timeoutMs);
    });
  }

  /** For a command that changes nothing: it is sent once more if the connection drops under it. */
  async read(command: string, leastTimeoutMs = 0): Promise<string> {
    try {
      return await this.run(command, leastTimeoutMs);
    } catch (error) {
      if (error instanceof RconError && error.code === 'connection_lost') return this.run(command, leastTimeoutMs);
      throw error;
    }
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.waiting++;
    const result = this.queue.then(work).finally(() => this.waiting--);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private connect(): Promise<void> {
    if (this.stopped || this.connected) return Promise.resolve();
    this.connecting ??= this.attempt().finally(() => (this.connecting = undefined));
    return this.connecting;
  }

  private async attempt(): Promise<void> {
    clearTimeout(this.retry);
    const generation = ++this.generation;
    try {
      const address = await this.options.address();
      if (this.stopped) return;
      this.connection = new RconConnection(address);
      await this.connection.logIn(LOGIN_TIMEOUT_MS);
      void this.connection.closed.then(() => generation === this.generation && this.retryLater());
      this.failures = 0;
      this.failedAt = -Infinity;
      this.problem = undefined;
      this.options.onChange?.();
    } catch (error) {
      if (!(error instanceof RconError)) throw error;
      const problem = (await this.options.explain?.(error)) ?? error;
      const changed = problem.message !== this.problem?.message;
      this.problem = problem;
      this.failedAt = performance.now();
      this.retryLater();
      if (changed && !this.stopped) this.options.onChange?.(problem);
    }
  }

  private retryLater(): void {
    if (this.stopped) return;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => void this.connect(), Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS));
  }
}

/** Where long data is put together. The gate lets no command of anybody else's name it. */
export const STAGING = 'storage lodewright:build';
/** A book's page has line feeds, which SNBT cannot escape until 1.21.5. The game echoes and logs nothing of this command's value. */
const MAY_BREAK_LINES = new RegExp(`^(?:minecraft:)?data modify ${STAGING} `);

function checkCommand(command: string, maxBytes: number): void {
  const bytes = Buffer.byteLength(command);
  if (bytes > maxBytes) {
    throw new RconError(
      'invalid_command',
      `The command is ${bytes} bytes long, and RCON takes at most ${maxBytes}. Split it into shorter commands.`,
    );
  }
  // The server would run only what comes before a NUL, and a line feed can forge a line of its log.
  if ((MAY_BREAK_LINES.test(command) ? /[\0\r]/ : /[\0\r\n]/).test(command)) {
    throw new RconError('invalid_command', 'A command is one line, with no NUL. Send each command on its own.');
  }
}

function busy(reason: string): RconError {
  return new RconError('busy', `The command was not sent: ${reason}. Try again shortly.`);
}
