import { readSnbt } from '../snbt/parse.ts';
import type { Tag } from '../snbt/tag.ts';
import type { Use } from './use.ts';

/** Its message never quotes the command. */
export class CommandSyntaxError extends Error {
  constructor(problem: string, position: number) {
    super(`At character ${position + 1}: ${problem}.`);
    this.name = 'CommandSyntaxError';
  }
}

/** Where a command holds SNBT or JSON. */
export interface DataSpan {
  start: number;
  end: number;
  isJson: boolean;
}

const CLOSERS: Record<string, string> = { '[': ']', '{': '}' };

/** A cursor over one command, which collects what its arguments use. */
export class CommandReader {
  position = 0;
  uses: Use[] = [];
  readonly spans: DataSpan[] = [];

  constructor(readonly text: string) {}

  get atEnd(): boolean {
    return this.position >= this.text.length;
  }

  get next(): string {
    return this.text[this.position] ?? '';
  }

  get atQuote(): boolean {
    return this.next === '"' || this.next === "'";
  }

  /** `pattern` must be sticky. */
  match(pattern: RegExp): string {
    pattern.lastIndex = this.position;
    const matched = pattern.exec(this.text)?.[0] ?? '';
    this.position += matched.length;
    return matched;
  }

  accept(character: string): boolean {
    if (this.next !== character) return false;
    this.position++;
    return true;
  }

  expect(character: string): void {
    if (!this.accept(character)) this.fail(`expected ${character}`);
  }

  skipSpaces(): void {
    while (this.accept(' '));
  }

  /** The game wants exactly one space and Bukkit drops extra ones, so with two they would read different commands. */
  endArgument(): void {
    if (!this.atEnd && (!this.accept(' ') || this.next === ' ')) this.fail('expected one space between arguments');
  }

  /** A whole argument, up to the next space. Empty at the end of the command. */
  word(): string {
    const word = this.match(/[^ ]*/y);
    this.endArgument();
    return word;
  }

  acceptWord(word: string): boolean {
    const after = this.text[this.position + word.length] ?? ' ';
    return after === ' ' && this.text.startsWith(word, this.position) && this.word() === word;
  }

  /** A quoted string, in which a backslash only protects the next character. */
  quoted(): string {
    const quote = this.text[this.position++];
    let result = '';
    while (!this.atEnd) {
      const character = this.text[this.position++];
      if (character === quote) return result;
      result += character === '\\' ? (this.text[this.position++] ?? '') : character;
    }
    return this.fail('a string has no closing quote');
  }

  /** From an opening bracket to the one that closes it. */
  bracketed(): string {
    const start = this.position;
    const open: string[] = [];
    do {
      if (this.atEnd) this.fail(`expected ${open.at(-1)}`);
      if (this.atQuote) {
        this.quoted();
        continue;
      }
      const closer = CLOSERS[this.next];
      if (closer) open.push(closer);
      else if (']}'.includes(this.next) && open.pop() !== this.next) this.fail('the brackets do not pair up');
      this.position++;
    } while (open.length > 0);
    return this.text.slice(start, this.position);
  }

  /** Throws an SnbtError. */
  snbt(): Tag {
    const { tag, end } = readSnbt(this.text, this.position);
    this.spans.push({ start: this.position, end, isJson: false });
    this.position = end;
    return tag;
  }

  fail(problem: string): never {
    throw new CommandSyntaxError(problem, Math.min(this.position, this.text.length));
  }
}
