import { fullId } from '../game/version.ts';
import type { TextArgument } from '../text/text.ts';
import { CommandError } from './command-error.ts';

/** A cursor over a command, with Brigadier's rules for words, numbers and quotes. */
export class Reader {
  readonly input: string;
  cursor: number;

  constructor(input: string, cursor = 0) {
    this.input = input;
    this.cursor = cursor;
  }

  get done(): boolean {
    return this.cursor >= this.input.length;
  }

  get atSeparator(): boolean {
    return this.done || this.peek() === ' ';
  }

  get atQuote(): boolean {
    return this.peek() === '"' || this.peek() === "'";
  }

  peek(offset = 0): string {
    return this.input.charAt(this.cursor + offset);
  }

  next(): string {
    return this.input.charAt(this.cursor++);
  }

  accept(text: string): boolean {
    const found = this.input.startsWith(text, this.cursor);
    if (found) this.cursor += text.length;
    return found;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.error('parsing.expected', text);
  }

  /** Consumes what a sticky pattern matches here, which may be nothing. */
  take(pattern: RegExp): string {
    pattern.lastIndex = this.cursor;
    const text = pattern.exec(this.input)?.[0] ?? '';
    this.cursor += text.length;
    return text;
  }

  skipSpace(): this {
    this.take(/\s*/y);
    return this;
  }

  rest(): string {
    return this.take(/.*/sy);
  }

  word(): string {
    return this.take(/[\w.+-]*/y);
  }

  string(): string {
    if (!this.atQuote) return this.word();
    const quote = this.next();
    let text = '';
    while (!this.done) {
      if (this.accept(quote)) return text;
      if (this.accept('\\') && !this.done && this.peek() !== quote && this.peek() !== '\\') {
        throw this.error('parsing.quote.escape', this.peek());
      }
      text += this.next();
    }
    throw this.error('parsing.quote.expected.end');
  }

  number(kind: 'int' | 'float' | 'double'): number {
    const start = this.cursor;
    const text = this.take(/[\d.-]*/y);
    if (!text) throw this.error(`parsing.${kind}.expected`);
    const value = Number(text);
    const valid = kind === 'int' ? !text.includes('.') && (value | 0) === value : !Number.isNaN(value);
    if (!valid) throw this.errorAt(start, `parsing.${kind}.invalid`, text);
    return kind === 'int' ? value | 0 : value;
  }

  boolean(): boolean {
    const start = this.cursor;
    const text = this.string();
    if (!text) throw this.error('parsing.bool.expected');
    if (text !== 'true' && text !== 'false') throw this.errorAt(start, 'parsing.bool.invalid', text);
    return text === 'true';
  }

  /** A resource location, with its namespace. */
  id(): string {
    const start = this.cursor;
    const text = this.take(/[a-z0-9_:/.-]*/y);
    if (!/^([a-z0-9_.-]*:)?[^:]*$/.test(text)) throw this.errorAt(start, 'argument.id.invalid');
    return fullId(text);
  }

  error(key: string, ...values: TextArgument[]): CommandError {
    return this.errorAt(this.cursor, key, ...values);
  }

  errorAt(cursor: number, key: string, ...values: TextArgument[]): CommandError {
    const error = new CommandError(key, ...values);
    error.place = { input: this.input, cursor };
    return error;
  }
}
