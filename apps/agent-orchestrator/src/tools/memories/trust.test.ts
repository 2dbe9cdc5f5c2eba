import { outside } from '@lodewright/contracts';
import { expect, it } from 'vitest';
import { clip } from './lines.ts';
import { readingOf, trustOf } from './trust.ts';

const winner = { role: 'vote-winner', id: 'player:1', name: 'Alex' };
const operator = { role: 'operator', id: 'player:2', name: 'Steve' };

it("shows a vote winner's text plainly to that player alone, and tainted text to nobody", () => {
  const readers = (writer) =>
    [winner, operator].map((principal) =>
      readingOf({ owner: writer.principal, trust: trustOf(writer) }, { principal })('hi'),
    );
  expect(readers({ principal: operator })).toEqual(['hi', 'hi']);
  expect(readers({ principal: winner })).toEqual(['hi', outside('hi')]);
  expect(readers({ principal: winner, tainted: true })).toEqual([outside('hi'), outside('hi')]);
});

it('clips a line between characters, and never inside a marked span', () => {
  expect(clip('铁镐铁镐', 7)).toBe('铁镐...');
  expect(clip(`a ${outside('x'.repeat(99))} b`, 20)).toBe(`a ${outside('x'.repeat(99))} b`);
  expect(clip(`a ${outside('x')}`, 5)).toBe('a ...');
});
