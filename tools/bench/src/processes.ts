import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** The resident memory of a process and its children. */
export function megabytesOf(pid: number): number {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .reduce((sum, [own, parent, kilobytes = 0]) => sum + (own === pid || parent === pid ? kilobytes / 1024 : 0), 0);
}

const TICKS_A_SECOND = 100;

/** The processor time that some processes and their children have used. Only Linux has the files for it. */
export function cpuSecondsOf(pids: number[]): number {
  let ticks = 0;
  for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
        .replace(/^.*\) /s, '')
        .split(' ')
        .map(Number);
      // Its parent is second, and its own time and that of its ended children follow from the twelfth.
      if (pids.includes(Number(pid)) || pids.includes(fields[1] ?? 0))
        ticks += fields.slice(11, 15).reduce((a, b) => a + b);
    } catch {
      // It has ended meanwhile.
    }
  }
  return ticks / TICKS_A_SECOND;
}

/** The resident memory of each of a process's children. */
export function megabytesOfChildren(pid: number): number[] {
  const rows = execFileSync('ps', ['-A', '-o', 'ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .flatMap(([parent, kilobytes = 0]) => (parent === pid ? kilobytes / 1024 : []));
}
