import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseProperties } from './properties.ts';
import { normaliseId } from './resource-id.ts';
import { compareVersions, findVersion } from './version.ts';

describe('parseProperties', () => {
  it("follows Java's rules", () => {
    const text = '#c\\\r\n ! c\ra = 1\nb:2 \nc "3"#\nd=x\\\n   y\ne=p\\:\\u00e9\\q\\\\\nf\na=last';
    expect(Object.fromEntries(parseProperties(text))).toEqual({
      a: 'last',
      b: '2 ',
      c: '"3"#',
      d: 'xy',
      e: 'p:éq\\',
      f: '',
    });
  });

  it('names the line of a broken escape, and not its value', () => {
    expect(() => parseProperties('a=1\nrcon.password=C:\\users')).toThrow(/^line 2 (?!.*users)/);
  });

  it('reads back whatever Java would write', () => {
    const escape = (text) =>
      text
        .replace(/[\\:=#! ]/g, '\\$&')
        .replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(fc.array(fc.tuple(text, text)), (entries) => {
        const file = entries.map(([key, value]) => `${escape(key)}=${escape(value)}`).join('\n');
        expect(parseProperties(file)).toEqual(new Map(entries));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('versions', () => {
  it('orders releases by number', () => {
    const ordered = ['1.20', '1.20.1', '1.21.4', '1.21.5-pre1', '1.21.11', '26.1', '26.1.2'];
    expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
  });

  it.each([
    ['Paper 1.21.4', '1.21.4'],
    ['26.3', '26.3'],
    ['1.21.5 Pre-Release 1', '1.21.5'],
    ['Velocity 1.7.2-1.21.11', undefined],
    ['BungeeCord 1.8.x-1.21.x', undefined],
    ['25w14a', undefined],
  ])('finds in %s: %s', (text, version) => {
    expect(findVersion(text)).toBe(version);
  });
});

it('completes an id, and refuses what could extend a command', () => {
  expect([' Stone', 'create:cog', 'pig,limit=1]', 'a b', ''].map(normaliseId)).toEqual([
    'minecraft:stone',
    'create:cog',
    undefined,
    undefined,
    undefined,
  ]);
});
