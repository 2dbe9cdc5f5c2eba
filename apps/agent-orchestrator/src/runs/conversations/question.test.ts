import fc from 'fast-check';
import { expect, it } from 'vitest';
import { choicesIn, withoutChoices } from './question.ts';

it.each([
  ['<green>Shall I fell the trees?</green>', []],
  ['Oak or spruce? I would take oak.<newline>[Oak] [ Spruce ]', ['Oak', 'Spruce']],
  ['Gave 1 [Diamond]. Which dog? [<text1>] [<text2>]', ['<text1>', '<text2>']],
  ['要多高？', []],
  ['Gave 1 [Diamond] to Steve.', undefined],
  ['The sign says <text1>', undefined],
  ['See https://example.com/?page=2', undefined],
])('reads the choices of "%s"', (reply, choices) => expect(choicesIn(reply)).toEqual(choices));

it('leaves the choices out of the line in chat, and no other brackets', () => {
  expect(['Oak?<newline>[Yes] [No]', 'Gave 1 [Diamond]'].map(withoutChoices)).toEqual(['Oak?', 'Gave 1 [Diamond]']);
});

it('gives at most six short choices for any reply', () => {
  const reply = fc.array(fc.oneof(fc.string(), fc.constantFrom('?', '[', ']', '[a]', '<red>')), { size: 'medium' });
  const property = fc.property(reply, (parts) => {
    const choices = choicesIn(parts.join('')) ?? [];
    expect(choices.filter(({ length }) => length > 0 && length <= 60).slice(0, 6)).toEqual(choices);
  });
  fc.assert(property, { seed: 19 });
});
