const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;
const STEADY_AFTER_MS = 30_000;

/** The wait before a restart. It doubles with each crash, and starts anew after a steady run. */
export function nextDelay(lastDelayMs: number, ranForMs: number): number {
  if (lastDelayMs === 0 || ranForMs >= STEADY_AFTER_MS) return FIRST_DELAY_MS;
  return Math.min(lastDelayMs * 2, LONGEST_DELAY_MS);
}
