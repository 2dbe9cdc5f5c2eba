// A worker that runs scripts one after another, each in a WebAssembly instance of its own. QuickJS's own interrupt misses
// long built-ins, so to stop a script the host ends the whole thread.
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { Script } from './protocol.ts';
import { Machine } from './machine.ts';

const port = parentPort as NonNullable<typeof parentPort>;

for (;;) {
  // The next machine is made while the thread waits.
  const [[script], machine] = await Promise.all([once(port, 'message') as Promise<[Script]>, Machine.create(port)]);
  await machine.run(script);
}
