import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseTime } from './time-argument.ts';

const NOW = Date.parse('2026-03-10T12:00:00Z');

it.each([
  ['90m', '2026-03-10T10:30:00Z'],
  ['1.5 D', '2026-03-09T00:00:00Z'],
  ['2026-03-01', '2026-03-01T00:00:00Z'],
  ['2026-03-01T18:00', '2026-03-01T18:00:00Z'],
  ['2026-03-01T18:00:00+02:00', '2026-03-01T16:00:00Z'],
  ['999999999w', '1970-01-01T00:00:00Z'],
])('reads %s as %s', (text, time) => {
  expect(parseTime(text, NOW)).toBe(Date.parse(time));
});

it('gives a time that a date can hold, or NaN, for any text', () => {
  expect(['', '5', 'March 1', '-2d', '2026-02-30'].map((text) => parseTime(text))).toEqual(Array(5).fill(NaN));
  const check = (text) => {
    const time = parseTime(text, NOW);
    expect(Number.isNaN(time) || new Date(time).getTime() === time).toBe(true);
  };
  fc.assert(fc.property(fc.oneof(fc.string(), fc.stringMatching(/^\d{1,12}(\.\d{1,8})?[smhdw]$/)), check), {
    seed: 21,
  });
});
