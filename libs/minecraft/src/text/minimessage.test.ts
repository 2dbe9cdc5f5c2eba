import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_OPEN_TAGS, MAX_RAMP_COLOURS, parseMiniMessage } from './minimessage.ts';
import { printableLine } from './plain-text.ts';

const styled = (markup) => parseMiniMessage([{ markup }]).map(({ text, style }) => [text, style]);
const colours = (markup) => parseMiniMessage([{ markup }]).map(({ style }) => style.color);
const textOf = (spans) => spans.map(({ text }) => text).join('');

describe('parseMiniMessage', () => {
  it('nests colours and decorations, and closes a tag by any of its names', () => {
    expect(styled('<RED>a<b>b<!b>c</bold></bold>d</red>e<colour:#00FF00>f<reset>g<br>')).toEqual([
      ['a', { color: 'red' }],
      ['b', { color: 'red', bold: true }],
      ['c', { color: 'red', bold: false }],
      ['d', { color: 'red' }],
      ['e', {}],
      ['f', { color: '#00ff00' }],
      ['g\n', {}],
    ]);
  });

  it('spreads a gradient over nested text and literals', () => {
    const spans = parseMiniMessage([{ markup: '<gradient:#000000:#0000ff>a<b>b</b>' }, { literal: '😀' }]);
    expect(spans.map(({ text, style }) => [text, style.color])).toEqual([
      ['a', '#000000'],
      ['b', '#000080'],
      ['😀', '#0000ff'],
    ]);
  });

  it('paints a rainbow either way, in a bounded number of colours', () => {
    expect(colours('<rainbow>abcdef')).toEqual(['#ff0000', '#ffff00', '#00ff00', '#00ffff', '#0000ff', '#ff00ff']);
    expect(colours('<rainbow:!>ab')).toEqual(['#ff00ff', '#ff0000']);
    expect(colours(`<rainbow>${'a'.repeat(500)}`)).toHaveLength(MAX_RAMP_COLOURS);
  });

  it.each([
    "<click:run_command:'/op x'>here</click>",
    '<hover:show_text:hi>a</hover>',
    '<text1> <selector:@a> <lang:a.b> <constructor>',
    '<gradient:red> <gradient:red:nope> <color:nope> <red:x> 1 < 2 > 0',
  ])('leaves %s as text', (markup) => {
    expect(styled(markup)).toEqual([[markup, {}]]);
  });

  it('shows an escaped tag, and tags past the depth limit', () => {
    expect(styled('\\<red>a')).toEqual([['<red>a', {}]]);
    expect(styled(`${'<b>'.repeat(MAX_OPEN_TAGS)}<i>`)).toEqual([['<i>', { bold: true }]]);
  });

  it('lets no literal complete or escape a tag', () => {
    expect(parseMiniMessage([{ markup: '<' }, { literal: 'red' }, { markup: '>a' }])).toEqual([
      { text: '<red>a', style: {} },
    ]);
    expect(parseMiniMessage([{ literal: '\\' }, { markup: '<red>a' }]).at(-1).style).toEqual({ color: 'red' });
  });
});

describe('properties', () => {
  const fragments = ['<', '>', '/', '\\', '§', 'c', '\n', '\0', '\u202e', '\ud83d', 'red', '<red>', '</red>', '<b>'];
  const unit = fc.constantFrom(...fragments, '<rainbow:-3>', '<gradient:red:blue:-0.5>', '<reset>', '\u001b[0m');
  const text = fc.string({ unit, maxLength: 12 });

  it('shows a literal as typed, in the style around it', () => {
    fc.assert(
      fc.property(text, (literal) => {
        expect(parseMiniMessage([{ markup: '<gold>[' }, { literal }, { markup: ']' }])).toEqual([
          { text: `[${printableLine(literal)}]`, style: { color: 'gold' } },
        ]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('yields only printable text and valid colours', () => {
    const part = fc.oneof(fc.record({ markup: text }), fc.record({ literal: text }));
    fc.assert(
      fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
        const spans = parseMiniMessage(parts);
        expect(textOf(spans).replaceAll('\n', '')).not.toMatch(/[§\p{Cc}\p{Cs}\u202e]/u);
        for (const { style } of spans) expect(style.color ?? 'red').toMatch(/^(?:red|#[\da-f]{6})$/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
