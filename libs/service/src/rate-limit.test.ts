import { expect, it, onTestFinished, vi } from 'vitest';
import { RateLimit } from './rate-limit.ts';

it('limits each key alone, warns once, and lets it back in when it said it would', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const limit = new RateLimit();
  const verdicts = (...keys) => Promise.all(keys.map(async (key) => (await limit.admit(key, 2)).verdict));
  expect(await verdicts('a', 'a', 'a', 'a', 'b')).toEqual(['allow', 'allow', 'warn', 'drop', 'allow']);
  vi.advanceTimersByTime(45_000);
  expect(await limit.admit('a', 2)).toEqual({ verdict: 'drop', waitSeconds: 15 });
  vi.advanceTimersByTime(15_000);
  expect(await verdicts('a')).toEqual(['allow']);
});
