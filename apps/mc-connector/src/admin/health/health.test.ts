import { expect, it } from 'vitest';
import { likelyCauses } from './causes.ts';
import { parseTickTime } from './tick-time.ts';

it.each([
  [
    'The game is running normallyTarget tick rate: 20.0 per second.\nAverage time per tick: 61,5ms (Target: 50,0ms)Percentiles: P50: 60,1ms P95: 70,0ms P99: 99,9ms, sample: 100',
    { averageMs: 61.5, targetMs: 50, p95Ms: 70, p99Ms: 99.9 },
  ],
  [
    '§6Server tick times §e(§7avg§e/§7min§e/§7max§e)§6 from last 5s§7,§6 10s§7,§6 1m§e:\n§6◴ §a3.2§7/§a1.0§7/§a9.9§e, ',
    { averageMs: 3.2, targetMs: 50 },
  ],
  ['Unknown or incomplete command, see below for errortick query<--[HERE]', undefined],
])('reads the tick time in %j', (reply, tick) => {
  expect(parseTickTime(reply)).toEqual(tick);
});

it('orders the causes by their cost, with chunks that are not loaded last, and admits what it cannot see', () => {
  const chunk = (x, more) => ({
    position: { x, z: 8, dimension: 'minecraft:overworld' },
    loaded: true,
    entities: 0,
    items: 0,
    hoppers: 0,
    spawners: 0,
    near: [],
    ...more,
  });
  const chunks = [
    chunk(8, { hoppers: 200 }),
    chunk(24, { entities: 900, loaded: false }),
    chunk(40, { entities: 400, items: 3, near: ['Bob'] }),
  ];
  const causes = likelyCauses({ tick: { averageMs: 80, targetMs: 50 }, entities: 403, lag: [], chunks }, ['Ada']);
  const expected = [
    /^400 entities.*near Bob/,
    /^Fast travel by Ada/,
    /^200 hoppers/,
    /^900 entities.*whenever/,
    /a plugin/,
  ];
  expect(causes).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
