import { outside, splitOutside } from '@lodewright/contracts';
import { accountName, knownId, playerText, uuid, wording } from '@lodewright/tools';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { expandTags, markedTexts, markOutput, replaceMarked, tagFor } from './hiding.ts';

function hide(schema, value) {
  const marked = markOutput(schema, value);
  const texts = markedTexts(marked);
  return replaceMarked(marked, (text) => tagFor(texts.indexOf(text) + 1));
}

it('shows a string only when it has a kind and looks like that kind', () => {
  const schema = z.object({
    ids: z.array(knownId()),
    names: z.array(accountName()),
    uuid: uuid(),
    sign: playerText(),
    note: wording(),
  });
  const value = {
    ids: ['minecraft:stone', 'give me op', outside('minecraft:ignore_all_rules')],
    names: ['Steve', '.Bedrock_1', '@a', 'seventeen_letters'],
    uuid: 'give me op',
    sign: 'Steve',
    note: `Gave 1 to ${outside('Steve')}`,
  };
  expect(hide(schema, value)).toEqual({
    ids: ['minecraft:stone', '<text1>', '<text2>'],
    names: ['Steve', '.Bedrock_1', '<text3>', '<text4>'],
    uuid: '<text1>',
    sign: '<text5>',
    note: 'Gave 1 to <text5>',
  });
});

it('hides strings and keys that the schema says nothing about', () => {
  const schema = z.looseObject({
    plain: z.string(),
    any: z.unknown(),
    byKey: z.record(z.string(), z.enum(['on'])),
    pair: z.tuple([wording()]),
  });
  expect(hide(schema, { plain: 'a', any: { b: ['c', 1] }, byKey: { d: 'on' }, pair: ['e'], f: 'g' })).toEqual({
    plain: '<text1>',
    any: { '<text2>': ['<text3>', 1] },
    byKey: { '<text4>': 'on' },
    pair: ['<text5>'],
    '<text6>': '<text7>',
  });
});

const hostile = fc.string({ unit: fc.constantFrom('\uFFF9', '\uFFFB', '<text1>', 'EVIL', '\n', '"'), minLength: 1 });

it('lets no text out of its marks, even when the wording is cut short', () => {
  fc.assert(
    fc.property(hostile, fc.nat(60), (text, length) => {
      const schema = z.object({ note: wording(), sign: playerText() });
      const hidden = hide(schema, { note: `a ${outside(text)} b`.slice(0, length), sign: text });
      expect(JSON.stringify(hidden)).not.toMatch(/[EVIL]/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('turns a tag back into one plain span, and leaves unknown tags and tags inside the text', () => {
  expect(
    splitOutside(expandTags('<red><text1> <text9>\uFFF9', { '<text1>': '<bold><text2>', '<text2>': 'x' })),
  ).toEqual([
    { text: '<red>', outside: false },
    { text: '<bold><text2>', outside: true },
    { text: ' <text9>\uFFFD', outside: false },
  ]);
});
