import type { Version } from '../game/version.ts';
import type { Tag } from './tag.ts';

const FOLDED = '<...>';
const CONTROL_ESCAPES: Record<string, string> = { '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r' };

/** Prints a tag as `data get` does, long lists and deep nesting cut short in the versions that cut them. */
export function printTag(tag: Tag, version: Version, depth = 0): string {
  const tooDeep = depth >= 64 && version.atLeast('1.20.5');
  switch (tag.type) {
    case 'string':
      return quote(tag.value, version);
    case 'byte':
    case 'short':
    case 'int':
    case 'long':
      return `${tag.value}${{ byte: 'b', short: 's', int: '', long: 'L' }[tag.type]}`;
    case 'float':
      return `${javaDecimal(shortestFloat(tag.value))}f`;
    case 'double':
      return `${javaDecimal(tag.value)}d`;
    case 'compound': {
      if (tooDeep && tag.value.size > 0) return `{${FOLDED}}`;
      const entries = inHashOrder(tag.value).map(
        ([key, value]) =>
          `${/^[\w.+-]+$/.test(key) ? key : quote(key, version)}: ${printTag(value, version, depth + 1)}`,
      );
      return `{${entries.join(', ')}}`;
    }
    default: {
      if (tooDeep && tag.type === 'list' && tag.value.length > 0) return `[${FOLDED}]`;
      const shown = version.atLeast('1.21') ? tag.value.slice(0, 128) : tag.value;
      const parts = shown.map((element) => printTag(element, version, depth + 1));
      if (shown.length < tag.value.length) parts.push(FOLDED);
      const body = parts.join(', ');
      if (tag.type === 'list') return `[${body}]`;
      return `[${tag.type.charAt(0).toUpperCase()};${body && ' '}${body.replaceAll('b', 'B')}]`;
    }
  }
}

/** The quote is the kind that the text does not use first. */
function quote(text: string, version: Version): string {
  const mark = /["']/.exec(text)?.[0] === '"' ? "'" : '"';
  const escapesControls = version.atLeast('1.21.5');
  const escaped = [...text].map((character) => {
    if (character === mark || character === '\\') return `\\${character}`;
    if (character >= ' ' || !escapesControls) return character;
    return `\\${CONTROL_ESCAPES[character] ?? `x${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`}`;
  });
  return mark + escaped.join('') + mark;
}

function shortestFloat(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Object.is(Math.fround(candidate), value)) return candidate;
  }
  return value;
}

/** Java's `Double.toString`: always a fraction, and an exponent outside 0.001 to 10 million. */
export function javaDecimal(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const plain = Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7;
  const [digits = '', exponent] = (plain ? String(value) : value.toExponential()).split('e');
  return (digits.includes('.') ? digits : `${digits}.0`) + (exponent ? `E${Number(exponent)}` : '');
}

/** A compound is a Java HashMap, so its keys come out in the order of their buckets and not as they were written. */
function inHashOrder(entries: Map<string, Tag>): [string, Tag][] {
  let capacity = 16;
  while (entries.size > capacity * 0.75) capacity *= 2;
  const bucket = (key: string): number => {
    let hash = 0;
    for (let i = 0; i < key.length; i++) hash = (Math.imul(hash, 31) + key.charCodeAt(i)) | 0;
    return (hash ^ (hash >>> 16)) & (capacity - 1);
  };
  return [...entries].sort(([a], [b]) => bucket(a) - bucket(b));
}
