const MAX_ATTEMPTS = 7;
const MAX_WAIT_MS = 60_000;

/**
 * How long to wait after a failed attempt (the first is 1), or null to give up. The provider's `retry-after` is a
 * floor. When it asks for over a minute, the player is better served by being told.
 */
export function retryWaitMs(attempt: number, retryAfter: string | null | undefined, random: number): number | null {
  const askedMs = Number(retryAfter) * 1000 || 0;
  if (attempt >= MAX_ATTEMPTS || askedMs > MAX_WAIT_MS) return null;
  return Math.max(askedMs, Math.round(500 * 2 ** (attempt - 1) * (0.75 + random / 2)));
}
