import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import type { Duplex } from 'node:stream';

export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  user?: { uid: number; gid: number };
  /** For our own Node programs, which stop when their IPC channel closes. */
  ipc?: boolean;
  stopSignal?: 'SIGTERM' | 'SIGINT';
  /** For a program that needs longer than most to stop, also once the launcher is gone. */
  stopLimitSeconds?: number;
  /** An open folder, which the child gets as descriptor `FOLDER_FD`. */
  folderFd?: number;
}

export const FOLDER_FD = 5;
/** How long a child may take to stop by itself once the launcher is gone. */
export const ORPHAN_GRACE_SECONDS = 4;

// The shell leaves a watchdog behind and becomes the program, so the pid is the program's own. The watchdog reads a
// pipe that only the launcher holds: a line dismisses it, and the pipe's end means that the launcher has died.
const WATCHDOG = `
signal=$1; grace=$2; shift 2
( (
  read -r line <&4 && exit
  kill -s "$signal" $$
  waited=0
  while kill -s 0 $$; do
    [ $waited -lt "$grace" ] || { kill -s KILL -- -$$; exit; }
    waited=$((waited + 1)); command -p sleep 1
  done
) >/dev/null 2>&1 3>&- & )
exec "$@" 4>&-`;

/** Starts a program that cannot outlive this process, even if this one is killed and that one hangs. */
export function spawnWithWatchdog(launch: Launch): ChildProcess {
  const { command, args, env, cwd, user, ipc, stopSignal = 'SIGTERM', folderFd } = launch;
  const channel = ipc ? 'ipc' : 'ignore';
  // On Windows, Node puts its children in a job that ends with it.
  if (process.platform === 'win32') {
    return spawn(command, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe', channel], windowsHide: true });
  }
  const stdio: StdioOptions = ['ignore', 'pipe', 'pipe', channel, 'pipe', folderFd ?? 'ignore'];
  // Detached, so that the terminal's Ctrl-C reaches the launcher alone, which then stops things in order.
  const options = { env, cwd, stdio, detached: true, ...user };
  const grace = String(launch.stopLimitSeconds ?? ORPHAN_GRACE_SECONDS);
  const child = spawn('/bin/sh', ['-c', WATCHDOG, 'watchdog', stopSignal.slice(3), grace, command, ...args], options);
  const pipe = child.stdio[4] as Duplex | null;
  pipe?.on('error', () => undefined).resume();
  child.once('exit', () => pipe?.end('\n'));
  return child;
}

/** Ends a child at once, with whatever it has started. */
export function killProcessTree(child: ChildProcess): void {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // Windows has no process groups, and macOS refuses to signal one whose leader has just died.
    child.kill('SIGKILL');
  }
}
