import { expect, it } from 'vitest';
import { leftoverObjectives, parseCount, votersOf } from './scores.ts';

it.each([
  ['Test passed, count: 12', 12],
  ['Test passed. Count: 3\n', 3],
  ['Test failed', 0],
  ['', undefined],
  ['Saved the gameTest passed, count: 1', undefined],
])('reads the count in %j', (reply, count) => expect(parseCount(reply)).toBe(count));

it("finds earlier ballots' objectives, and nobody else's", () => {
  const reply = 'There are 5 objective(s): [lw_v0123abcd], [lw_ok], [deaths], [lw_vffffffff], [lw_vffffffffn]';
  expect(leftoverObjectives(reply, 'ffffffff-0000-4000-8000-000000000000')).toEqual(['lw_v0123abcd']);
  expect(leftoverObjectives(reply, null)).toEqual(['lw_v0123abcd', 'lw_vffffffff', 'lw_vffffffffn']);
});

it('leaves the bot out of a count', () => {
  expect(votersOf('lw_v0123abcd', '2', ['Bot'])).toBe('@a[scores={lw_v0123abcd=2},name=!"Bot"]');
});
