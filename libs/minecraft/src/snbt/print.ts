import type { Tag } from './tag.ts';

const SUFFIXES = { byte: 'b', short: 's', int: '', long: 'L', float: 'f', double: 'd' } as const;
const OPENINGS = { list: '[', byteArray: '[B;', intArray: '[I;', longArray: '[L;' } as const;

export interface PrintOptions {
  /** Write control characters as escapes, which only 1.21.5 and newer read. Older versions take them raw. */
  escapeControls?: boolean;
}

/** Compact SNBT. What the server cut stays marked with `<...>`, so that it cannot be written back as if whole. */
export function printSnbt(tag: Tag, options: PrintOptions = {}): string {
  if (tag.type === 'string') return quoteString(tag.value, options);
  if ('value' in tag) {
    const negativeZero = Object.is(tag.value, -0) && (tag.type === 'float' || tag.type === 'double');
    return `${negativeZero ? '-0' : tag.value}${SUFFIXES[tag.type]}`;
  }
  const cut = tag.cut ? ['<...>'] : [];
  if (tag.type !== 'compound') {
    return `${OPENINGS[tag.type]}${[...tag.items.map((item) => printSnbt(item, options)), ...cut].join(',')}]`;
  }
  const entries = [...tag.entries].map(
    ([key, value]) =>
      `${/^[A-Za-z_][\w.+-]*$/.test(key) ? key : quoteString(key, options)}:${printSnbt(value, options)}`,
  );
  return `{${[...entries, ...cut].join(',')}}`;
}

/** A quoted string, as both SNBT and a command's string argument read it. */
export function quoteString(text: string, { escapeControls = false }: PrintOptions = {}): string {
  const quoted = `"${text.replace(/["\\]/g, '\\$&')}"`;
  if (!escapeControls) return quoted;
  return quoted.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
