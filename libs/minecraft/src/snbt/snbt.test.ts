import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_SNBT_LENGTH, parseSnbt, readSnbt, SnbtError } from './parse.ts';
import { printSnbt } from './print.ts';
import { tagAt, toPlainValue } from './tag.ts';

const plain = (text) => toPlainValue(parseSnbt(text));

describe('parseSnbt', () => {
  it.each([
    ['1b', 'byte', 1],
    ['true', 'byte', 1],
    ['0b', 'byte', 0],
    ['-3S', 'short', -3],
    ['12', 'int', 12],
    ['9223372036854775807L', 'long', 9223372036854775807n],
    ['20.0f', 'float', 20],
    ['1.0E-4d', 'double', 0.0001],
    ['.5', 'double', 0.5],
    ['0xFF', 'int', 255],
    ['0b101', 'int', 5],
    ['1_000', 'int', 1000],
    ['240ub', 'byte', -16],
    ['bool(5)', 'byte', 1],
    ['"123"', 'string', '123'],
    ['300b', 'string', '300b'],
    ['0x_', 'string', '0x_'],
    ['007', 'string', '007'],
    ['stone', 'string', 'stone'],
  ])('reads %s as a %s', (text, type, value) => {
    expect(parseSnbt(text)).toEqual({ type, value });
  });

  it('reads what the server prints', () => {
    expect(plain(`{Pos: [0.5d, 64.0d], UUID: [I; 1, -2], CustomName: '{"text":"it\\'s"}', "a:b": {}}`)).toEqual({
      Pos: [0.5, 64],
      UUID: [1, -2],
      CustomName: `{"text":"it's"}`,
      'a:b': {},
    });
  });

  it('reads newlines both raw and escaped, and every escape', () => {
    expect(plain('["a\nb", "a\\nb", "\\u0063\\x63\\U00000063\\s"]')).toEqual(['a\nb', 'a\nb', 'ccc ']);
  });

  it('reads mixed lists, trailing commas and uuid()', () => {
    expect(plain('["a", {b: 1,}, uuid("00000001-0000-0002-0000-0003ffffffff"),]')).toEqual([
      'a',
      { b: 1 },
      [1, 2, 3, -1],
    ]);
  });

  it.each(['[1, 2, <...>]', '[B; 1B, 2B,<...>]', '[<...>]', '{<...>}'])('marks %s as cut', (text) => {
    expect(parseSnbt(text).cut).toBe(true);
  });

  it('keeps a __proto__ key as data', () => {
    expect(tagAt(parseSnbt('{__proto__: {a: 1}}'), '__proto__', 'a')).toEqual({ type: 'int', value: 1 });
    expect(plain('{__proto__: {a: 1}}').a).toBeUndefined();
  });

  it('says where an argument ends', () => {
    expect(readSnbt('summon pig {a:"}"} rest', 11).end).toBe(18);
    expect(readSnbt('1b rest').end).toBe(2);
  });

  it.each([
    ['{secret 1}', 'expected :'],
    ['"secret', 'no closing quote'],
    ['[I; 1L]', 'only int'],
    ['"\\N{secret}"', 'named escapes'],
    ['{} secret', 'text follows'],
    ['', 'expected a value'],
    ['['.repeat(600), 'nested more than 512'],
  ])('refuses bad input without quoting it (%#)', (text, problem) => {
    expect(() => parseSnbt(text)).toThrow(problem);
    expect(() => parseSnbt(text)).not.toThrow('secret');
  });

  it('reads a megabyte, and refuses more than its limit', () => {
    expect(parseSnbt(`[${'{a:"\\n"},'.repeat(120_000)}]`).items).toHaveLength(120_000);
    expect(() => parseSnbt('a'.repeat(MAX_SNBT_LENGTH + 1))).toThrow('longer than');
  });
});

describe('properties', () => {
  const typed = (type, values) => values.map((value) => ({ type, value }));
  const byte = typed('byte', fc.integer({ min: -128, max: 127 }));
  const int = typed('int', fc.integer());
  const long = typed('long', fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }));
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  const container = (type, item) => fc.array(item, { maxLength: 4 }).map((items) => ({ type, items }));
  const { tag } = fc.letrec((tie) => ({
    tag: fc.oneof(
      { maxDepth: 4 },
      typed('string', text),
      byte,
      int,
      long,
      typed('double', fc.double({ noNaN: true, noDefaultInfinity: true })),
      container('byteArray', byte),
      container('intArray', int),
      container('longArray', long),
      container('list', tie('tag')),
      fc
        .array(fc.tuple(text, tie('tag')), { maxLength: 4 })
        .map((all) => ({ type: 'compound', entries: new Map(all) })),
    ),
  }));

  it('parses back whatever it prints', () => {
    fc.assert(
      fc.property(tag, fc.boolean(), (value, escapeControls) => {
        expect(parseSnbt(printSnbt(value, { escapeControls }))).toEqual(value);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('fails only with its own error', () => {
    const unit = fc.constantFrom(...'{}[]:,;"\'\\ ()01bxuIL._-e', '<...>', 'bool', 'uuid');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 12 }), (input) => {
        try {
          expect(parseSnbt(input).type).toBeTypeOf('string');
        } catch (error) {
          expect(error).toBeInstanceOf(SnbtError);
        }
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});
