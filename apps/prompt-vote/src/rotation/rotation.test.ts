import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NEW_ROTATION, pick, sittingOut, withWinner } from './rotation.ts';

const seeded = (seed) => () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const players = (ids) => ids.map((id) => ({ name: id, uuid: id }));
const REGULARS = ['a', 'b', 'c', 'd', 'e'];
const VISITORS = ['u', 'v', 'w', 'x', 'y', 'z'];

/** Regulars stay, and each round finds any of the visitors online. */
const evenings = fc.record({
  seed: fc.integer({ min: 1, max: 2_000_000_000 }),
  count: fc.integer({ min: 1, max: 6 }),
  regulars: fc.subarray(REGULARS, { minLength: 1 }),
  visits: fc.array(fc.subarray(VISITORS), { minLength: 1, maxLength: 40, size: 'max' }),
});

function play({ seed, count, regulars, visits }, cooldownPercent = 0) {
  const random = seeded(seed);
  let rotation = NEW_ROTATION;
  return visits.map((visitors) => {
    const online = [...regulars, ...visitors];
    const resting = sittingOut(rotation, players(online), cooldownPercent);
    const draw = pick(rotation, players(online), { count, cooldownPercent }, random);
    const picked = draw.picked.map(({ uuid }) => uuid);
    rotation = withWinner(draw.rotation, picked[0]);
    return { online, resting, picked };
  });
}

const holds = (check) => fc.assert(fc.property(evenings, check), { seed: 1, numRuns: 150 });

describe('under random joins and leaves', () => {
  it('a round picks as many as it can: all online, none twice, none who sit out', () => {
    holds((evening) => {
      for (const { online, resting, picked } of play(evening, 60)) {
        expect(new Set(picked).size).toBe(Math.min(evening.count, online.length - resting.length));
        expect(picked.filter((id) => online.includes(id) && !resting.includes(id))).toEqual([...new Set(picked)]);
      }
    });
  });

  it('nobody has a second turn while somebody who could be picked waits for a first', () => {
    holds((evening) => {
      const had = new Set();
      for (const { online, resting, picked } of play(evening, 60)) {
        const repeats = picked.some((id) => had.has(id));
        for (const id of picked) had.add(id);
        const waiting = online.filter((id) => !had.has(id) && !resting.includes(id));
        expect(repeats ? waiting : []).toEqual([]);
        if (repeats) return;
      }
    });
  });

  it('those who stay are never more than a turn apart, and no visitor gets further ahead by rejoining', () => {
    holds((evening) => {
      const turns = Object.fromEntries([...evening.regulars, ...VISITORS].map((id) => [id, 0]));
      for (const { picked } of play(evening)) {
        for (const id of picked) turns[id]++;
        const fewest = Math.min(...evening.regulars.map((id) => turns[id]));
        expect(Math.max(...Object.values(turns)) - fewest).toBeLessThanOrEqual(1);
      }
    });
  });

  it('a player who stays waits for at most two bags', () => {
    holds((evening) => {
      const most = Math.ceil((2 * (evening.regulars.length + VISITORS.length)) / evening.count);
      const rounds = play(evening);
      for (const id of evening.regulars) {
        const waits = rounds.map(({ picked }) => (picked.includes(id) ? '|' : '.')).join('');
        expect(Math.max(...waits.split('|').map((wait) => wait.length))).toBeLessThanOrEqual(most);
      }
    });
  });
});

it('draws each player first about equally often', () => {
  const random = seeded(7);
  const draw = () => pick(NEW_ROTATION, players(REGULARS), { count: 1, cooldownPercent: 0 }, random).picked[0].uuid;
  const firsts = Array.from({ length: 5_000 }, draw);
  for (const id of REGULARS) expect(firsts.filter((first) => first === id).length / 5_000).toBeCloseTo(0.2, 1);
});

it.each([
  [['a', 'b', 'c', 'd'], 60, ['a', 'c']],
  [['a', 'b', 'c'], 100, ['a', 'c']],
  [['a'], 100, []],
  [['b', 'd', 'e'], 60, ['b']],
  [['a', 'b'], 49, []],
])('of %j at %i percent, the latest winners %j sit out', (online, percent, resting) => {
  const rotation = ['a', 'b', 'c', 'gone', 'a'].reduce(withWinner, NEW_ROTATION);
  expect(sittingOut(rotation, players(online), percent)).toEqual(resting);
});
