import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSnbt } from '../snbt/parse.ts';
import { quoteString } from '../snbt/print.ts';
import { toPlainValue } from '../snbt/tag.ts';
import { commandBytes, keepSpaces } from './keep-spaces.ts';

const throughBukkit = (command) => command.split(' ').filter(Boolean).join(' ');

test.each([
  [false, 'tellraw @a {"text":"a  b",  "bold":true}', String.raw`tellraw @a {"text":"a \u0020b",  "bold":true}`],
  [false, `give @p stick[custom_name='"a  b"']`, String.raw`give @p stick[custom_name='"a \\u0020b"']`],
  [true, 'give @p stick[custom_name="a   b"]', String.raw`give @p stick[custom_name="a \u0020 b"]`],
  [true, 'execute run minecraft:title @a title "a  b"', String.raw`execute run minecraft:title @a title "a \u0020b"`],
])('with SNBT escapes %s, spells %s', (hasEscapes, command, expected) => {
  expect(keepSpaces(command, hasEscapes)).toBe(expected);
});

test.each([
  [true, 'say "a  b"'],
  [true, 'kill @e[name="a  b"]'],
  [true, 'essentials:broadcast {a:"a  b"}'],
  [true, 'give @p stick[custom_name="a  b'],
  [false, 'data merge storage a:b {plain:"a  b"}'],
])('with SNBT escapes %s, leaves %s alone, where the game would not read an escape', (hasEscapes, command) => {
  expect(keepSpaces(command, hasEscapes)).toBe(command);
});

test('any text reaches the game whole, within the bytes that were counted for it', () => {
  const head = 'data merge block 0 0 0 ';
  const text = fc.string({ unit: fc.constantFrom(' ', '  ', 'a', '"', "'", '\\', '語', '{') });
  fc.assert(
    fc.property(text, fc.boolean(), (words, hasEscapes) => {
      const command = `${head}{CustomName:${quoteString(hasEscapes ? words : JSON.stringify(words))}}`;
      const kept = keepSpaces(command, hasEscapes);
      const { CustomName } = toPlainValue(parseSnbt(throughBukkit(kept).slice(head.length)));
      expect(hasEscapes ? CustomName : JSON.parse(CustomName)).toBe(words);
      expect(Buffer.byteLength(kept)).toBeLessThanOrEqual(commandBytes(command));
    }),
    { seed: 1, numRuns: 300 },
  );
});
