import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lexemesOf, misspellingsOf, queryWords } from './words.ts';

const stored = (body) => lexemesOf('w', { kind: 'note', title: '', body, tags: [] });

it('finds any text by its own words, each a lexeme that Postgres takes', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'铁镐あア한 a_É:') })),
      (text) => {
        const { words, lexemes } = stored(text);
        expect(words).toEqual(expect.arrayContaining(queryWords(text).map((word) => word.text)));
        expect(
          lexemes.filter((lexeme) => lexeme === '' || lexeme.includes('\0') || Buffer.byteLength(lexeme) > 2_000),
        ).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

it('splits ids, and scripts that have no spaces', () => {
  expect(stored('minecraft:Iron_Ingot x铁镐').words).toEqual(['iron', 'ingot', 'x', '铁镐', '铁', '镐']);
});

it('corrects one slip of any sort', () => {
  for (const text of ['dimond', 'diamomd', 'diamondd', 'daimond'])
    expect(misspellingsOf({ text, spaced: true })).toContain('diamond');
});
