import { expect, it } from 'vitest';
import { retryWaitMs } from './back-off.ts';

it('doubles the wait, then gives up', () => {
  expect([1, 2, 3, 4, 5, 6, 7].map((attempt) => retryWaitMs(attempt, null, 0.5))).toEqual([
    500,
    1000,
    2000,
    4000,
    8000,
    16000,
    null,
  ]);
});

it('waits as long as the provider asks, up to a minute', () => {
  expect(['9', '61', 'soon'].map((asked) => retryWaitMs(1, asked, 0.5))).toEqual([9000, null, 500]);
});
