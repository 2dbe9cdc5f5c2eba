import { Failure } from '@lodewright/contracts';
import { execFile, spawn } from 'node:child_process';
import type { Duplex, Readable } from 'node:stream';

const MAX_LINE_LENGTH = 16_000_000;

// The shell leaves a watcher behind and becomes the program. The watcher reads a pipe that only this process holds, so
// the pipe's end means that this process has died.
const WATCHDOG = `
( ( read -r line <&3; command -p touch "$1"; kill -s KILL 0 ) </dev/null >/dev/null 2>&1 & )
shift
exec "$@" 3>&-`;

export interface Launch {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  input?: string;
  signal: AbortSignal;
  /** With this, the program also ends if this process is killed, and a file of this name is then made. */
  orphanMark?: string;
  onOutput(line: string): void;
  onErrorOutput(line: string): void;
}

function readLines(stream: Readable, onLine: (line: string) => void): void {
  let held = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...others] = chunk.split('\n');
    if (held.length < MAX_LINE_LENGTH) held += first;
    for (const next of others) {
      onLine(held);
      held = next;
    }
  });
  stream.on('end', () => held !== '' && onLine(held));
}

function endTree(pid: number | undefined): void {
  if (pid === undefined) return;
  if (process.platform === 'win32')
    return void execFile('taskkill', ['/pid', String(pid), '/T', '/F'], () => undefined);
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has ended already.
  }
}

/** Runs a program in a process group of its own, which ends with it or with the signal. Returns its exit code. */
export async function runTree(launch: Launch): Promise<number | null> {
  const { program, args, env, cwd, signal, orphanMark } = launch;
  signal.throwIfAborted();
  const isWindows = process.platform === 'win32';
  // On Windows, Node puts its children in a job that ends with it.
  const child =
    isWindows || orphanMark === undefined
      ? spawn(program, args, { env, cwd, detached: !isWindows, windowsHide: true })
      : spawn('/bin/sh', ['-c', WATCHDOG, 'watchdog', orphanMark, program, ...args], {
          ...{ env, cwd, detached: true },
          stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
        });
  (child.stdio[3] as Duplex | undefined)?.on('error', () => undefined).resume();
  const end = (): void => endTree(child.pid);
  const abort = (): void => {
    end();
    // A descendant that left the group may still hold the pipes.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  signal.addEventListener('abort', abort);
  process.on('exit', end);
  if (!isWindows) child.on('exit', end);
  readLines(child.stdout, (line) => launch.onOutput(line));
  readLines(child.stderr, (line) => launch.onErrorOutput(line));
  // A program that ends before it has read its input reports that itself.
  child.stdin.on('error', () => undefined).end(launch.input);
  try {
    const code = await new Promise<number | null>((resolve, reject) => {
      child.on('close', resolve).on('error', ({ code }: NodeJS.ErrnoException) => {
        reject(
          new Failure('cannot_start', `${program} could not be started (${code}). Check that it runs on this machine.`),
        );
      });
    });
    signal.throwIfAborted();
    return code;
  } finally {
    signal.removeEventListener('abort', abort);
    process.off('exit', end);
  }
}
