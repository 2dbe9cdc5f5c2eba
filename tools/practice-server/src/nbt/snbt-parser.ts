import { own, type Version } from '../game/version.ts';
import type { Reader } from '../syntax/reader.ts';
import {
  byte,
  compound,
  type Compound,
  double,
  float,
  list,
  long,
  numberOf,
  parseUuid,
  type Sequence,
  string,
  stringOf,
  type Tag,
  uuidTag,
} from './tag.ts';

const MAX_DEPTH = 512;
const BITS = { byte: 8, short: 16, int: 32, long: 64 };
type IntegerType = keyof typeof BITS;
const SUFFIXES: Record<string, IntegerType> = { b: 'byte', s: 'short', i: 'int', l: 'long' };
const ESCAPES: Record<string, string> = {
  b: '\b',
  s: ' ',
  t: '\t',
  n: '\n',
  f: '\f',
  r: '\r',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

export function readTag(reader: Reader, version: Version): Tag {
  return new SnbtParser(reader, version).value(0);
}

export function readCompound(reader: Reader, version: Version): Compound {
  return new SnbtParser(reader, version).compound(0);
}

function integerTag(type: IntegerType, value: bigint, unsigned = false): Tag | undefined {
  const signed = BigInt.asIntN(BITS[type], value);
  if (value !== (unsigned ? BigInt.asUintN(BITS[type], value) : signed)) return undefined;
  return type === 'long' ? long(signed) : { type, value: Number(signed) };
}

function decimalTag(word: string): Tag {
  return (/f$/i.test(word) ? float : double)(Number.parseFloat(word));
}

function booleanOrString(word: string): Tag {
  return /^(true|false)$/i.test(word) ? byte(word.length === 4) : string(word);
}

function typeName(type: Tag['type']): string {
  return `TAG_${type.charAt(0).toUpperCase()}${type.slice(1).replace('Array', '_Array')}`;
}

/** 1.21.5 replaced the grammar: it added escapes, mixed lists and number bases, and stopped reading `1x` as text. */
class SnbtParser {
  private readonly reader: Reader;
  private readonly modern: boolean;

  constructor(reader: Reader, version: Version) {
    this.reader = reader;
    this.modern = version.atLeast('1.21.5');
  }

  value(depth: number): Tag {
    const reader = this.reader.skipSpace();
    if (depth > MAX_DEPTH) throw reader.error('arguments.nbtpath.too_deep');
    if (reader.peek() === '{') return this.compound(depth);
    if (reader.peek() === '[') return this.sequence(depth);
    if (reader.atQuote) return string(this.quoted());
    const word = reader.word();
    if (!word) throw reader.error(this.modern ? 'snbt.parser.expected_unquoted_string' : 'argument.nbt.expected.value');
    if (!this.modern) return this.legacyWord(word);
    if (/^[\d.+-]/.test(word)) return this.modernNumber(word);
    return reader.accept('(') ? this.operation(word, depth) : booleanOrString(word);
  }

  compound(depth: number): Compound {
    const { reader } = this;
    const result = compound();
    reader.skipSpace().expect('{');
    while (!reader.skipSpace().done && reader.peek() !== '}') {
      const start = reader.cursor;
      const key = reader.atQuote ? this.quoted() : reader.word();
      if (!key) throw reader.errorAt(start, this.modern ? 'snbt.parser.empty_key' : 'argument.nbt.expected.key');
      reader.skipSpace().expect(':');
      result.value.set(key, this.value(depth + 1));
      if (!reader.skipSpace().accept(',')) break;
    }
    reader.expect('}');
    return result;
  }

  private sequence(depth: number): Sequence {
    const { reader } = this;
    reader.expect('[');
    const prefix = reader.take(/[^"'];/y).charAt(0);
    if (prefix && !'BIL'.includes(prefix))
      throw reader.errorAt(reader.cursor - 2, 'argument.nbt.array.invalid', prefix);
    const element = SUFFIXES[prefix.toLowerCase()] as 'byte' | 'int' | 'long' | undefined;
    const result: Sequence = element ? { type: `${element}Array`, value: [] } : list([]);
    while (!reader.skipSpace().done && reader.peek() !== ']') {
      const start = reader.cursor;
      let tag = this.value(depth + 1);
      const expected = element ?? result.value[0]?.type ?? tag.type;
      if (tag.type !== expected && !this.modern) {
        const key = element ? 'argument.nbt.array.mixed' : 'argument.nbt.list.mixed';
        throw reader.errorAt(start, key, typeName(tag.type), typeName(element ? result.type : expected));
      }
      if (element && tag.type !== element) tag = this.widened(tag, element);
      result.value.push(tag);
      if (!reader.skipSpace().accept(',')) break;
    }
    reader.expect(']');
    return result;
  }

  private widened(tag: Tag, type: IntegerType): Tag {
    const small = tag.type === 'byte' || tag.type === 'short' || tag.type === 'int';
    const result = small ? integerTag(type, BigInt(tag.value)) : undefined;
    if (!result) throw this.reader.error('snbt.parser.invalid_array_element_type');
    return result;
  }

  private quoted(): string {
    const { reader } = this;
    if (!this.modern) return reader.string();
    const quote = reader.next();
    let text = '';
    while (!reader.accept(quote)) {
      if (reader.done) throw reader.error('snbt.parser.invalid_string_contents');
      text += reader.accept('\\') ? this.escape() : reader.next();
    }
    return text;
  }

  private escape(): string {
    const { reader } = this;
    const letter = reader.next();
    const simple = own(ESCAPES, letter);
    if (simple) return simple;
    const length = own({ x: 2, u: 4, U: 8 }, letter);
    if (!length) throw reader.errorAt(reader.cursor - 1, 'parsing.quote.escape', letter);
    const digits = reader.take(new RegExp(`[\\da-f]{${length}}`, 'iy'));
    if (!digits) throw reader.error('snbt.parser.expected_hex_escape', length);
    const point = Number.parseInt(digits, 16);
    if (point > 0x10ffff) throw reader.error('snbt.parser.invalid_codepoint', `U+${digits.toUpperCase()}`);
    return String.fromCodePoint(point);
  }

  private legacyWord(word: string): Tag {
    const [, digits, suffix = ''] = /^([-+]?(?:0|[1-9]\d*))([bsl]?)$/i.exec(word) ?? [];
    if (digits) return integerTag(SUFFIXES[suffix.toLowerCase()] ?? 'int', BigInt(digits)) ?? string(word);
    const decimal = /^[-+]?((\d+\.?|\d*\.\d+)(e[-+]?\d+)?[fd]|(\d+\.|\d*\.\d+)(e[-+]?\d+)?)$/i;
    return decimal.test(word) ? decimalTag(word) : booleanOrString(word);
  }

  private modernNumber(written: string): Tag {
    const { reader } = this;
    const word = written.toLowerCase().replace(/(?<=[\da-f])_+(?=[\da-f])/g, '');
    const [, sign, digits, signedness, suffix = ''] =
      /^([-+]?)(0x[\da-f]+|0b[01]+|\d+)(?:([su])?([bsil]))?$/.exec(word) ?? [];
    if (digits) {
      if (/^0\d/.test(digits)) throw reader.error('snbt.parser.leading_zero_not_allowed');
      const unsigned = signedness ? signedness === 'u' : /^0[xb]/.test(digits);
      const tag = integerTag(SUFFIXES[suffix] ?? 'int', BigInt(digits) * (sign === '-' ? -1n : 1n), unsigned);
      if (!tag) throw reader.error('snbt.parser.number_parse_failure', `For input string: "${digits}"`);
      return tag;
    }
    if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?[fd]?$/.test(word)) {
      throw reader.errorAt(reader.cursor - written.length, 'snbt.parser.invalid_unquoted_start');
    }
    const tag = decimalTag(word);
    if (!Number.isFinite(tag.value)) throw reader.error('snbt.parser.infinity_not_allowed');
    return tag;
  }

  private operation(name: string, depth: number): Tag {
    const { reader } = this;
    const argument = this.value(depth + 1);
    reader.skipSpace().expect(')');
    if (name === 'bool') {
      const value = numberOf(argument);
      if (value === undefined) throw reader.error('snbt.parser.expected_number_or_boolean');
      return byte(value !== 0);
    }
    if (name !== 'uuid') throw reader.error('snbt.parser.no_such_operation', `${name}/1`);
    const uuid = parseUuid(stringOf(argument) ?? '');
    if (!uuid) throw reader.error('snbt.parser.expected_string_uuid');
    return uuidTag(uuid);
  }
}
