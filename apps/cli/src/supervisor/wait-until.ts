import { setTimeout as sleep } from 'node:timers/promises';

/** True once the condition holds, false when the time is up. Throws when the signal aborts. */
export async function waitUntil(
  condition: () => boolean | Promise<boolean>,
  limitMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  for (;;) {
    signal?.throwIfAborted();
    if (await condition()) return true;
    if (performance.now() >= deadline) return false;
    await sleep(50);
  }
}
