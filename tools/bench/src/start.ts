import { ROOT, Stack } from '@lodewright/e2e/stack';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, type Figure, median } from './figure.ts';
import { megabytesOf } from './processes.ts';

const IDLE_MS = 30_000;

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
    const services = Object.keys(health).map((name) => ({
      name: `  ${name}, with its children`,
      value: megabytesOf(pids[name] ?? 0),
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
