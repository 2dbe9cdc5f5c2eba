import { describe, expect, it } from 'vitest';
import { directionOf, rankFrontier } from './frontier.ts';

const [SOUTH, WEST] = [0, 90];
const middle = { x: 8, z: 8 };
const square = (waterAt = () => 0) =>
  [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => ({ x, z, survey: { water: waterAt(x, z) }, unreachable: false })));
const best = (chunks, yaw) => directionOf(middle, rankFrontier(chunks, middle, yaw, 8)[0]);

describe('the frontier', () => {
  it('lies straight ahead, all else being equal', () => {
    expect([best(square(), SOUTH), best(square(), WEST)]).toEqual(['south', 'west']);
  });

  it('turns away from water', () => {
    const shore = square((_, z) => (z === 1 ? 100 : 0));
    expect(best(shore, SOUTH)).toMatch(/^(east|west)$/);
  });

  it('leaves out a chunk that could not be reached', () => {
    const chunks = [...square(), { x: 0, z: 2, survey: null, unreachable: true }];
    expect(rankFrontier(chunks, middle, SOUTH, 8)).toHaveLength(11);
    expect(best(chunks, SOUTH)).not.toBe('south');
  });
});
