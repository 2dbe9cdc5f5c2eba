import { readFileSync, rmSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { ORPHAN_GRACE_SECONDS } from '../supervisor/watchdog.ts';
import { waitUntil } from '../supervisor/wait-until.ts';
import { writePrivateFile } from './private-file.ts';

const pathIn = (dataDir: string): string => join(dataDir, 'children.pids');

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container with no init, a dead orphan stays listed for ever.
    return process.platform !== 'linux' || !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function recordChildren(dataDir: string, pids: number[]): void {
  if (pids.length > 0) writePrivateFile(pathIn(dataDir), pids.join('\n'));
  else rmSync(pathIn(dataDir), { force: true });
}

/** The children of a killed launcher take a moment to stop, and hold their ports and files until then. */
export async function waitForOrphans(
  dataDir: string,
  say: (line: string) => void,
  signal: AbortSignal,
  graceSeconds = ORPHAN_GRACE_SECONDS,
): Promise<void> {
  const written = statSync(pathIn(dataDir), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (written < Date.now() - uptime() * 1000) return;
  const pids = readFileSync(pathIn(dataDir), 'utf8').split('\n').map(Number);
  const allGone = (): boolean => !pids.some((pid) => pid > 0 && isRunning(pid));
  if (allGone()) return;
  say('Waiting for the processes of the last start to end...');
  // They are only waited for, never signalled: by now a pid may be another program's.
  await waitUntil(allGone, (graceSeconds + 2) * 1000, signal);
}
