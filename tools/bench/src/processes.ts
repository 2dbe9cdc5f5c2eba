import { execFileSync } from 'node:child_process';

/** The resident memory of a process and its children. */
export function megabytesOf(pid: number): number {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .reduce((sum, [own, parent, kilobytes = 0]) => sum + (own === pid || parent === pid ? kilobytes / 1024 : 0), 0);
}
