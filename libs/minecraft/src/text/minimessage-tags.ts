import { gradient, parseColour, rainbow, type Ramp } from './colours.ts';
import type { Decoration, Style } from './span.ts';

/** `name` is the same for a tag's aliases, so that `</b>` closes `<bold>`. */
export type MarkupTag =
  { kind: 'newline' | 'reset' } | { kind: 'close'; name: string } | ({ kind: 'open'; name: string } & Effect);

interface Effect {
  style?: Style;
  ramp?: Ramp;
}

const DECORATIONS = new Map<string, Decoration>([
  ['bold', 'bold'],
  ['b', 'bold'],
  ['italic', 'italic'],
  ['i', 'italic'],
  ['em', 'italic'],
  ['underlined', 'underlined'],
  ['u', 'underlined'],
  ['strikethrough', 'strikethrough'],
  ['st', 'strikethrough'],
  ['obfuscated', 'obfuscated'],
  ['obf', 'obfuscated'],
]);

/** What the text between `<` and `>` means, or undefined if it is not one of the styling tags. */
export function parseTag(body: string): MarkupTag | undefined {
  const lower = body.toLowerCase();
  if (/^(?:newline|br)\/?$/.test(lower)) return { kind: 'newline' };
  if (lower === 'reset') return { kind: 'reset' };

  const closing = lower.startsWith('/');
  const [word = '', ...values] = lower.slice(closing ? 1 : 0).split(':');
  const name = canonicalName(word);
  if (name === undefined) return undefined;
  if (closing) return { kind: 'close', name };
  const effect = effectOf(name, word.startsWith('!'), values);
  return effect && { kind: 'open', name, ...effect };
}

function canonicalName(word: string): string | undefined {
  if (word === 'color' || word === 'colour' || word === 'c') return 'color';
  if (word === 'gradient' || word === 'rainbow') return word;
  return DECORATIONS.get(word.replace(/^!/, '')) ?? parseColour(word);
}

function effectOf(name: string, negated: boolean, values: string[]): Effect | undefined {
  const argument = values.join(':');
  if (name === 'gradient') return gradientEffect(values);
  if (name === 'rainbow') {
    const options = /^(!?)(-?\d{1,4})?$/.exec(argument);
    return options ? { ramp: rainbow(options[1] === '!', Number(options[2] ?? 0)) } : undefined;
  }
  if (DECORATIONS.has(name)) {
    return ['', 'true', 'false'].includes(argument)
      ? { style: { [name]: !negated && argument !== 'false' } }
      : undefined;
  }
  const color = name === 'color' ? parseColour(argument) : argument === '' ? name : undefined;
  return color === undefined ? undefined : { style: { color } };
}

function gradientEffect(values: string[]): Effect | undefined {
  const hasPhase = /^-?(?:0?\.\d+|[01](?:\.0*)?)$/.test(values.at(-1) ?? '');
  const words = hasPhase ? values.slice(0, -1) : values;
  const colours = words.length === 0 ? ['white', 'black'] : words.flatMap((word) => parseColour(word) ?? []);
  if (colours.length < Math.max(2, words.length)) return undefined;
  return { ramp: gradient(colours, hasPhase ? Number(values.at(-1)) : 0) };
}
