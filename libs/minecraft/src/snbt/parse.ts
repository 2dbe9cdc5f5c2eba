import { isUuid, uuidToInts } from '../uuid.ts';
import { type IntegerType, parseNumber } from './number.ts';
import { type ArrayType, type NumberTag, numberOf, stringOf, type Tag } from './tag.ts';

/** The game's own limit. */
export const MAX_SNBT_DEPTH = 512;
export const MAX_SNBT_LENGTH = 4 * 1024 * 1024;

/** Its message never quotes the input, which may be a player's text. */
export class SnbtError extends Error {
  constructor(
    problem: string,
    readonly position: number,
  ) {
    super(`Invalid SNBT at character ${position + 1}: ${problem}.`);
    this.name = 'SnbtError';
  }
}

const CUT = '<...>';
const WORD = /[\w.+-]*/y;
const SPACE = /\s*/y;
const ARRAYS: Record<string, [ArrayType, IntegerType]> = {
  'B;': ['byteArray', 'byte'],
  'I;': ['intArray', 'int'],
  'L;': ['longArray', 'long'],
};
const WIDTHS = ['byte', 'short', 'int', 'long'];
const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', s: ' ', t: '\t' };
const HEX_ESCAPE_LENGTHS: Record<string, number> = { x: 2, u: 4, U: 8 };

/** Parses a whole text, in the syntax of any version from 1.20 on, as typed or as the server prints it. */
export function parseSnbt(text: string): Tag {
  const { tag, end } = readSnbt(text);
  if (text.slice(end).trim() !== '') throw new SnbtError('text follows the value', end);
  return tag;
}

/** Reads one value that starts at `start`, such as a command's argument, and says where it ended. */
export function readSnbt(text: string, start = 0): { tag: Tag; end: number } {
  if (text.length - start > MAX_SNBT_LENGTH) {
    throw new SnbtError(`longer than ${MAX_SNBT_LENGTH} characters`, start + MAX_SNBT_LENGTH);
  }
  const reader = new Reader(text, start);
  const tag = reader.value(0);
  return { tag, end: reader.position };
}

class Reader {
  constructor(
    private readonly text: string,
    public position: number,
  ) {}

  value(depth: number): Tag {
    if (depth > MAX_SNBT_DEPTH) this.fail(`nested more than ${MAX_SNBT_DEPTH} deep`);
    if (this.accept('{')) return this.compound(depth);
    if (this.accept('[')) return this.list(depth);
    if (this.atQuote()) return { type: 'string', value: this.quoted() };
    const word = this.word('a value');
    if (this.text[this.position] === '(') return this.operation(word, depth);
    return parseNumber(word) ?? { type: 'string', value: word };
  }

  private compound(depth: number): Tag {
    const entries = new Map<string, Tag>();
    const cut = this.elements('}', () => {
      const key = this.atQuote() ? this.quoted() : this.word('a key');
      this.expect(':');
      entries.set(key, this.value(depth + 1));
    });
    return { type: 'compound', entries, ...cut };
  }

  private list(depth: number): Tag {
    const beforeSpace = this.position;
    const letter = this.match(SPACE) + (this.text[this.position++] ?? '');
    const array = this.accept(';') ? ARRAYS[`${letter.trim()};`] : undefined;
    if (array) return this.array(...array);
    this.position = beforeSpace;

    const items: Tag[] = [];
    const cut = this.elements(']', () => items.push(this.value(depth + 1)));
    return { type: 'list', items, ...cut };
  }

  private array(type: ArrayType, element: IntegerType): Tag {
    const items: NumberTag[] = [];
    const cut = this.elements(']', () => {
      const item = parseNumber(this.word('a number'), element);
      const width = WIDTHS.indexOf(item?.type ?? '');
      if (!item || width < 0 || width > WIDTHS.indexOf(element)) this.fail(`this array holds only ${element} values`);
      items.push(
        element === 'long'
          ? { type: element, value: BigInt(item.value) }
          : { type: element, value: Number(item.value) },
      );
    });
    return { type, items, ...cut };
  }

  private elements(close: string, readElement: () => unknown): { cut?: true } {
    while (!this.accept(close)) {
      if (this.accept(CUT)) {
        this.expect(close);
        return { cut: true };
      }
      readElement();
      if (!this.accept(',') && !this.sees(close) && !this.sees(CUT)) this.fail(`expected , or ${close}`);
    }
    return {};
  }

  /** `bool(...)` and `uuid(...)`, from 1.21.5. */
  private operation(name: string, depth: number): Tag {
    this.expect('(');
    const argument = this.value(depth + 1);
    this.accept(',');
    this.expect(')');
    const number = numberOf(argument);
    if (name === 'bool' && number !== undefined) return { type: 'byte', value: number === 0 ? 0 : 1 };
    const uuid = stringOf(argument) ?? '';
    if (name === 'uuid' && isUuid(uuid)) {
      return { type: 'intArray', items: uuidToInts(uuid).map((value) => ({ type: 'int', value })) };
    }
    return this.fail('the only operations are bool(NUMBER) and uuid("UUID")');
  }

  private quoted(): string {
    const quote = this.text[this.position++];
    let result = '';
    let from = this.position;
    while (this.position < this.text.length) {
      const character = this.text[this.position++];
      if (character !== quote && character !== '\\') continue;
      result += this.text.slice(from, this.position - 1);
      if (character === quote) return result;
      result += this.escape();
      from = this.position;
    }
    return this.fail('a string has no closing quote');
  }

  private escape(): string {
    const letter = this.text[this.position++] ?? '';
    if (letter === '\\' || letter === '"' || letter === "'") return letter;
    const simple = ESCAPES[letter];
    if (simple) return simple;
    // Resolving names would take the whole Unicode table, and a guess could hide a forbidden word.
    if (letter === 'N') this.fail('named escapes are not supported; write the character itself or its \\u escape');
    const length = HEX_ESCAPE_LENGTHS[letter] ?? this.fail('unknown escape');
    const digits = this.text.slice(this.position, this.position + length);
    if (digits.length < length || !/^[\da-f]+$/i.test(digits)) this.fail(`expected ${length} hexadecimal digits`);
    const codePoint = parseInt(digits, 16);
    if (codePoint > 0x10ffff) this.fail('the escape is not a Unicode character');
    this.position += length;
    return String.fromCodePoint(codePoint);
  }

  private word(expected: string): string {
    this.match(SPACE);
    return this.match(WORD) || this.fail(`expected ${expected}`);
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.position;
    const matched = pattern.exec(this.text)?.[0] ?? '';
    this.position += matched.length;
    return matched;
  }

  private atQuote(): boolean {
    return this.sees('"') || this.sees("'");
  }

  private sees(token: string): boolean {
    const code = this.text.charCodeAt(this.position);
    if (code <= 32 || code > 126) this.match(SPACE);
    return this.text.startsWith(token, this.position);
  }

  private accept(token: string): boolean {
    if (!this.sees(token)) return false;
    this.position += token.length;
    return true;
  }

  private expect(token: string): void {
    if (!this.accept(token)) this.fail(`expected ${token}`);
  }

  private fail(problem: string): never {
    throw new SnbtError(problem, Math.min(this.position, this.text.length));
  }
}
