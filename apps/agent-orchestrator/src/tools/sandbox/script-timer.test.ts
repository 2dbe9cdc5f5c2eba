import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ScriptTimer } from './script-timer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function secondsUntilItRings(clock) {
  const start = Date.now();
  await vi.advanceTimersByTimeAsync(10_000);
  clock.pauseFor(new Promise((resolve) => setTimeout(resolve, 40_000)));
  while (!clock.signal.aborted) await vi.advanceTimersByTimeAsync(1_000);
  return (Date.now() - start) / 1000;
}

it('does not count the wait for an approval', async () => {
  const clock = new ScriptTimer(45_000);
  expect([await secondsUntilItRings(clock), clock.wasCutShort]).toEqual([85, false]);
});

it('still rings before the caller gives up', async () => {
  const clock = new ScriptTimer(45_000, Date.now() + 52_000);
  expect([await secondsUntilItRings(clock), clock.wasCutShort]).toEqual([52, true]);
});
