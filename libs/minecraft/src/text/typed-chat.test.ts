import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chatLine, splitForChat } from './typed-chat.ts';

const part = fc.constantFrom(
  '/',
  '/op Eve',
  '\n',
  '\r',
  ' ',
  '\u00a0',
  '§',
  '§c',
  '\0',
  '\x7f',
  '@a',
  '😀',
  'x'.repeat(113),
);
const text = fc.array(part, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));

it('makes of any text lines that the game accepts, and that are no command but the whisper', () => {
  fc.assert(
    fc.property(text, (given) => {
      for (const piece of [given, ...splitForChat(given)]) {
        const [open, whisper] = [chatLine(piece), chatLine(piece, '.sixteen_letters_')];
        expect(open.trim()).not.toMatch(/^\//);
        expect(whisper).toMatch(/^\/msg \.sixteen_letters_ (?!.*@a)/);
        expect(open + whisper).not.toMatch(/[§\p{Cc}\p{Cs}]/u);
        expect(Math.max(open.length, whisper.length)).toBeLessThanOrEqual(256);
      }
    }),
    { seed: 24, numRuns: 300 },
  );
});

it('loses no word of a long text, and marks the cut in one that is too long', () => {
  const words = Array.from({ length: 150 }, (_, index) => `word${index}`).join(' ');
  expect(splitForChat(words).join(' ')).toBe(words);
  expect(splitForChat(words.repeat(5)).map((piece) => piece.endsWith('...'))).toEqual([...Array(7).fill(false), true]);
});

it.each(['@a', 'Bob hi', ''])('whispers nothing to a player called %j', (name) => {
  expect(() => chatLine('secret', name)).toThrow(RangeError);
});
