import { setTimeout as sleep } from 'node:timers/promises';

/** Waits until `check` gives something truthy, and returns that. An error counts as "not yet". */
export async function until<Value>(
  what: string,
  check: () => Value | Promise<Value>,
  timeoutMs = 60_000,
): Promise<Exclude<NonNullable<Value>, false>> {
  let cause: unknown;
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    try {
      const value = await check();
      if (value) return value as Exclude<NonNullable<Value>, false>;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
