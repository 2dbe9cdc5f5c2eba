import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ChatQueue } from './chat-queue.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("stays under the game's spam limit for good, even at 14 ticks a second", () => {
  let [count, highest, sent] = [0, 0, 0];
  const queue = new ChatQueue(() => ((highest = Math.max(highest, (count += 20))), sent++));
  for (let player = 0; player < 10; player++) queue.add(Array(24).fill('x'), `p${player}`);
  for (let tick = 0; tick < 14 * 400; tick++) {
    vi.advanceTimersByTime(1000 / 14);
    count = Math.max(0, count - 1);
  }
  expect([sent, highest <= 100]).toEqual([240, true]);
});

it('lets listeners take turns, and refuses more than can wait', () => {
  const heard = [];
  const queue = new ChatQueue((_, player) => heard.push(player));
  queue.add(Array(24).fill('x'), 'Greedy');
  expect(() => queue.add(Array(8).fill('x'), 'Greedy')).toThrow('too much to say');
  queue.add(['x'], 'Alex');
  vi.advanceTimersByTime(3_000);
  expect(heard).toContain('Alex');
});
