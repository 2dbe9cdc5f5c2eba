import { ROOT, Stack } from '@lodewright/e2e/stack';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, type Figure, median } from './figure.ts';

const IDLE_MS = 30_000;

function processes(): { pid: number; parent: number; megabytes: number }[] {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map(([pid = 0, parent = 0, kilobytes = 0]) => ({ pid, parent, megabytes: kilobytes / 1024 }));
}

/** How long a warm `npm start` takes, and the services' resident memory once they are idle. */
export async function benchStart(): Promise<Figure[]> {
  const stack = await Stack.start({ practice: { world: 'survival' } });
  try {
    const seconds: number[] = [];
    for (let round = 0; round < 3; round++) {
      await stack.halt();
      const start = performance.now();
      // What `npm start` runs. npm's own share is added below, since npm passes no signal on.
      await stack.launch([process.execPath, join(ROOT, 'tools/scripts/start.mjs')]);
      execFileSync('npm', ['run', 'env'], { cwd: ROOT, stdio: 'ignore' });
      seconds.push((performance.now() - start) / 1000);
    }
    await stack.botJoined();
    await sleep(IDLE_MS);

    const { pids, health } = stack.connection;
    const all = processes();
    const sum = (of: typeof all): number => of.reduce((total, { megabytes }) => total + megabytes, 0);
    const services = Object.keys(health).map((name) => ({
      name: `  ${name}, with its children`,
      value: sum(all.filter(({ pid, parent }) => pid === pids[name] || parent === pids[name])),
      unit: 'MB',
    }));
    return [
      atMost('Warm npm start', median(seconds), 's', 10),
      atMost(
        'Five services idle, the bot included',
        services.reduce((total, { value }) => total + value, 0),
        'MB',
        750,
      ),
      ...services,
    ];
  } finally {
    await stack.stop();
  }
}
