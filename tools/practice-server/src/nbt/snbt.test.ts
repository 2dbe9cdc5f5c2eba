import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Version } from '../game/version.ts';
import { Reader } from '../syntax/reader.ts';
import { NbtPath } from './nbt-path.ts';
import { readTag } from './snbt-parser.ts';
import { printTag } from './snbt-printer.ts';
import { byte, double, float, int, list, long, short, string } from './tag.ts';
import { fromWire, toWire } from './wire-nbt.ts';

const [legacy, modern] = [new Version('1.21.4'), new Version('1.21.11')];
const parse = (text, version = legacy) => readTag(new Reader(text), version);
const finite = { noNaN: true, noDefaultInfinity: true };
const text = fc.string({ unit: fc.constantFrom(...'a1 "\'\\\n\0é😀{:'), maxLength: 8 });

const { tag } = fc.letrec((tie) => ({
  tag: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(...[byte, short, int].map((make) => fc.integer().map(make)), fc.bigInt().map(long)),
    fc.oneof(fc.float(finite).map(float), fc.double(finite).map(double), text.map(string)),
    fc.array(fc.integer().map(byte)).map((value) => ({ type: 'byteArray', value })),
    fc.array(tie('tag'), { maxLength: 4 }).map((tags) => list(tags.filter(({ type }) => type === tags[0].type))),
    fc
      .array(fc.tuple(text.filter(Boolean), tie('tag')), { maxLength: 4 })
      .map((entries) => ({ type: 'compound', value: new Map(entries) })),
  ),
}));

describe('SNBT', () => {
  test.each([legacy, modern])('what $name prints, it reads back', (version) => {
    fc.assert(
      fc.property(tag, (value) => void expect(parse(printTag(value, version), version)).toEqual(value)),
      { seed: 1 },
    );
  });

  test('a tag survives the packet format', () => {
    fc.assert(
      fc.property(tag, (value) => void expect(fromWire(toWire(value))).toEqual(value)),
      { seed: 1 },
    );
  });

  test.each([
    ['300b', '"300b"', undefined],
    ['1x', '"1x"', undefined],
    ['1e3', '"1e3"', '1000.0d'],
    ['0x10', '"0x10"', '16'],
    ['[1, "a"]', undefined, '[1, "a"]'],
    ['"\\u0063"', undefined, '"c"'],
    ['"a\nb"', '"a\nb"', '"a\\nb"'],
    ['{a: true, b: 10000000.0,}', '{a: 1b, b: 1.0E7d}', '{a: 1b, b: 1.0E7d}'],
  ])('%j is read by the grammar of its version', (input, before, after) => {
    for (const [version, printed] of [
      [legacy, before],
      [modern, after],
    ]) {
      if (printed) expect(printTag(parse(input, version), version)).toBe(printed);
      else expect(() => parse(input, version)).toThrow();
    }
  });

  test('a list is cut after 128 elements', () => {
    expect(printTag(list(Array(129).fill(int(0))), legacy)).toBe(`[${'0, '.repeat(128)}<...>]`);
  });
});

describe('an NBT path', () => {
  const path = (input) => new NbtPath(new Reader(input), legacy);

  test.each([
    ['a[-1].n', ['2']],
    ['a[].n', ['1', '2']],
    ['a[{n:1}]', ['{n: 1}']],
    ['"b c"{d:1b}.d', ['1b']],
    ['{x:1}.a', []],
  ])('%s finds %j', (input, found) => {
    expect(
      path(input)
        .find(parse('{a:[{n:1},{n:2}],"b c":{d:1b}}'))
        .map((each) => printTag(each, legacy)),
    ).toEqual(found);
  });

  test('finds what it set, until it is removed', () => {
    const steps = fc.array(fc.constantFrom('a.', '"b c".', 'l[{k:1}].', 'm{k:1}.'), { maxLength: 4 });
    const property = fc.property(steps, tag, (parents, value) => {
      const [root, where] = [parse('{}'), path(`${parents.join('')}leaf`)];
      expect([where.set(root, value), where.set(root, value), where.find(root)]).toEqual([1, 0, [value]]);
      expect([where.remove(root), where.find(root)]).toEqual([1, []]);
    });
    fc.assert(property, { seed: 1 });
  });
});
