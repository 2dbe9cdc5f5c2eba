import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { nextDelay } from './back-off.ts';
import type { LogFile } from './log-file.ts';
import { readLogLine } from './log-line.ts';
import { waitUntil } from './wait-until.ts';
import { killProcessTree, type Launch, spawnWithWatchdog } from './watchdog.ts';

/** EX_CONFIG of sysexits.h, with which a service says that no restart will help. */
const EXIT_BAD_SETUP = 78;
const CRASHES_AT_START = 3;
const READY_LIMIT_SECONDS = 90;
/** A service gives itself 20 s. */
const STOP_LIMIT_SECONDS = 22;

export interface ChildSpec {
  name: string;
  /** Asked at each start, so that a restart gets the settings of that moment. */
  launch(): Launch;
  isReady(pid: number): boolean | Promise<boolean>;
  readyLimitSeconds?: number;
  /** Windows has no signals, so a program with no IPC channel needs its own way to stop gracefully. */
  stopOnWindows?(): Promise<unknown>;
}

export interface ChildEvents {
  say(message: string): void;
  pidChanged(): void;
}

/** Keeps one program running, from construction until `stop`. */
export class SupervisedChild {
  private running: { child: ChildProcess; launch: Launch; ended: Promise<void> } | null = null;
  private restart: NodeJS.Timeout | undefined;
  private delayMs = 0;
  private crashes = 0;
  private stopping = false;
  /** While `startAndWait` waits, a hopeless exit fails the start instead of being retried. */
  private starting: AbortController | null = null;
  private readonly listeners: [RegExp, () => void][] = [];
  private ending?: Promise<void>;
  private lastWords = '';
  private lastNotable = '';

  constructor(
    private readonly spec: ChildSpec,
    private readonly log: LogFile,
    private readonly events: ChildEvents,
  ) {}

  get name(): string {
    return this.spec.name;
  }

  get pid(): number | undefined {
    return this.running?.child.pid;
  }

  /** Calls `listener` for each line of its output that matches. */
  onLine(pattern: RegExp, listener: () => void): void {
    this.listeners.push([pattern, listener]);
  }

  /** Stops it in good order, and starts it again. */
  async startAgain(): Promise<void> {
    await this.end();
    if (!this.running) this.start();
  }

  /** Starts it, and leaves any failure to the restarts. */
  start(): void {
    if (this.stopping) return;
    const launch = this.spec.launch();
    const startedAt = performance.now();
    const child = spawnWithWatchdog(launch);
    this.lastWords = this.lastNotable = '';
    for (const stream of [child.stdout, child.stderr]) {
      if (!stream) continue;
      stream.on('data', (chunk: Buffer) => this.log.write(chunk));
      createInterface({ input: stream }).on('line', (line) => this.hear(line));
    }
    const ended = new Promise<void>((resolve) => {
      const end = (code: number | null, how: string): void => {
        this.running = null;
        this.events.pidChanged();
        if (!this.stopping && !this.ending) this.crashed(code, how, performance.now() - startedAt);
        resolve();
      };
      child.on('error', (error) => child.pid === undefined && end(null, error.message));
      child.once('exit', (code, signal) => {
        // Its last lines may still be in the pipe, which a child of its own can hold open for ever.
        const closed = new Promise((done) => child.once('close', done));
        void Promise.race([closed, sleep(200)]).then(() => end(code, signal ?? `exit code ${code}`));
      });
    });
    this.running = { child, launch, ended };
    this.events.pidChanged();
  }

  /** Starts it and waits until it is ready. Throws, with its own last words, if it never will be. */
  async startAndWait(signal: AbortSignal): Promise<void> {
    const starting = (this.starting = new AbortController());
    this.start();
    const isReady = async (): Promise<boolean> => {
      starting.signal.throwIfAborted();
      return this.pid !== undefined && (await this.spec.isReady(this.pid));
    };
    const seconds = this.spec.readyLimitSeconds ?? READY_LIMIT_SECONDS;
    try {
      if (await waitUntil(isReady, seconds * 1000, signal)) return;
      throw this.failure(`was not ready after ${seconds} s`, this.lastNotable);
    } finally {
      this.starting = null;
    }
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await this.end();
  }

  private end(): Promise<void> {
    return (this.ending ??= this.askToEnd().finally(() => (this.ending = undefined)));
  }

  private async askToEnd(): Promise<void> {
    clearTimeout(this.restart);
    if (!this.running) return;
    const { child, launch, ended } = this.running;
    if (process.platform !== 'win32') child.kill(launch.stopSignal ?? 'SIGTERM');
    else if (child.connected) child.disconnect();
    else if (this.spec.stopOnWindows) this.spec.stopOnWindows().catch(() => child.kill());
    else child.kill();
    const seconds = launch.stopLimitSeconds ?? STOP_LIMIT_SECONDS;
    const limit = setTimeout(() => {
      this.events.say(`Did not stop within ${seconds} s, and is killed.`);
      killProcessTree(child);
    }, seconds * 1000);
    await ended;
    clearTimeout(limit);
  }

  kill(): void {
    this.stopping = true;
    clearTimeout(this.restart);
    if (this.running) killProcessTree(this.running.child);
  }

  private hear(line: string): void {
    const { text, notable } = readLogLine(line);
    for (const [pattern, listener] of this.listeners) if (pattern.test(line)) listener();
    // Node ends the report of a crash with a stack and its version, after the line that matters.
    if (/^\S/.test(text) && !/^(Node\.js v|\}$)/.test(text)) this.lastWords = text;
    if (!notable || text === this.lastNotable) return;
    this.lastNotable = text;
    // A fatal line during the start is shown once, as the reason why the start failed.
    if (!this.stopping && !(this.starting && line.includes('"level":"fatal"'))) this.events.say(text);
  }

  private crashed(code: number | null, how: string, ranForMs: number): void {
    if (this.starting && (code === EXIT_BAD_SETUP || ++this.crashes >= CRASHES_AT_START)) {
      const reason = code === EXIT_BAD_SETUP ? this.lastWords : this.lastNotable || this.lastWords || how;
      this.starting.abort(this.failure('could not start', reason));
      return;
    }
    this.delayMs = nextDelay(this.delayMs, ranForMs);
    this.events.say(`Stopped unexpectedly (${how}). Restarting in ${this.delayMs / 1000} s. See ${this.log.path}`);
    this.restart = setTimeout(() => this.start(), this.delayMs);
  }

  private failure(what: string, reason: string): Error {
    return new Error(`${this.spec.name} ${what}${reason ? `: ${reason}` : '.'}\nIts log is ${this.log.path}`);
  }
}
