import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readLine } from './addressing.ts';

const NAMES = ['Lodewright', '小石'];

it.each([
  ['hi LODEWRIGHT!', true, false],
  ['@Lodewright, please stop!!', true, true],
  ['Lodewright帮我合成一把铁镐', true, false],
  ['ok小石停下！', true, false],
  ['小石，停下！', true, true],
  ['Ｌｏｄｅｗｒｉｇｈｔ stop stop', true, true],
  ["Lodewright, don't stop", true, false],
  ['Lodewright stop at the river', true, false],
  ['Lodewright_2 is here, with the lodewrights', false, false],
  ['Stop.', false, true],
  ['', false, false],
])('reads "%s"', (line, mentions, isStop) => {
  expect(readLine(line, NAMES)).toEqual({ mentions, isStop });
});

it('finds any name between spaces, whatever signs it has', () => {
  const name = fc.string({ minLength: 1, maxLength: 32 }).filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(name, fc.string(), (name, rest) => {
      expect(readLine(`${rest} ${name} ${rest}`, [name]).mentions).toBe(true);
    }),
    { seed: 1, numRuns: 100 },
  );
});
