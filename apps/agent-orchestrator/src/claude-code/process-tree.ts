import { Failure } from '@lodewright/contracts';
import { execFile, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';

const MAX_LINE_LENGTH = 16_000_000;

export interface Launch {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  input?: string;
  signal: AbortSignal;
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
  const { program, args, env, cwd, signal } = launch;
  signal.throwIfAborted();
  const isWindows = process.platform === 'win32';
  const child = spawn(program, args, { env, cwd, detached: !isWindows, windowsHide: true });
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
