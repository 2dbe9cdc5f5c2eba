import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spellOut } from './spell-out.ts';

it('writes out what would restyle or reorder a command', () => {
  expect(spellOut('kill §kBea\u202e')).toBe('kill \\u00a7kBea\\u202e');
});

it('loses nothing of an input, and hides nothing in it', () => {
  const text = fc.string({ unit: 'binary' }).filter((value) => !/[\uFFF9\uFFFB]/.test(value));
  fc.assert(
    fc.property(text, (path) => {
      expect(JSON.parse(spellOut({ path }))).toEqual({ path });
      expect(spellOut({ path })).not.toMatch(/[\p{C}§]/u);
    }),
    { seed: 1, numRuns: 300 },
  );
});
