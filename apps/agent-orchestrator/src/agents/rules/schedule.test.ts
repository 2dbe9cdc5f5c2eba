import { expect, it } from 'vitest';
import { checkCron, nextTick, ticksBetween } from './schedule.ts';

const time = (text) => Date.parse(`2027-03-${text}Z`);
const of = (on, timeZone = 'UTC') => ({ on, timeZone, switchedAt: new Date(time('01T00:00:00')) });

it("reads a cron line in the server's zone, by name or by offset, and across a change of the clocks", () => {
  const next = (zone, after) => nextTick(of([{ cron: '0 4 * * *' }], zone), time(after)).toISOString();
  expect(next('Europe/Oslo', '26T12:00:00')).toBe('2027-03-27T03:00:00.000Z');
  expect(next('Europe/Oslo', '27T12:00:00')).toBe('2027-03-28T02:00:00.000Z');
  expect(next('-03:30', '27T12:00:00')).toBe('2027-03-28T07:30:00.000Z');
});

it('fires only the last tick after downtime, and none that is stale', () => {
  const schedule = of([{ every: '10s' }, { cron: '0 4 * * *' }, { event: 'dusk' }]);
  expect(ticksBetween(schedule, time('01T03:59:00'), time('01T04:10:05'), 30_000)).toEqual({
    due: [{ kind: 'every', trigger: 0, at: time('01T04:10:00') }],
    missed: 66 + 1,
  });
});

it('catches up with a month of minutes', () => {
  const { due, missed } = ticksBetween(of([{ cron: '* * * * *' }]), time('01T00:01:00'), time('30T00:00:10'), 30_000);
  expect([due[0].at, missed]).toEqual([time('30T00:00:00'), 500]);
});

it('meets every tick once, however the looks fall', () => {
  let seed = 22;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const schedule = of([{ every: '7s' }, { cron: '*/2 * * * *' }]);
  const start = time('01T00:00:00');
  let [now, next, seen] = [start, nextTick(schedule, start).getTime(), 0];
  for (let look = 0; look < 300; look++) {
    now += Math.floor(random() ** 3 * 200_000);
    if (now < next) continue;
    const { due, missed } = ticksBetween(schedule, next, now, 30_000);
    seen += due.length + missed;
    next = nextTick(schedule, now).getTime();
  }
  expect(seen).toBe(Math.floor((now - start) / 7_000) + Math.floor((now - start) / 120_000));
});

it.each(['', '0 4 * *', '0 0 4 * * *', '61 * * * *', '0 0 31 2 *', '2027-01-01T04:00:00'])('refuses "%s"', (line) => {
  expect(() => checkCron(line, 'UTC')).toThrow('That cron line is not valid');
});
