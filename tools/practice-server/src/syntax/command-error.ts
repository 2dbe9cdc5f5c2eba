import { type Text, type TextArgument, translate } from '../text/text.ts';

/** A failure that the sender of a command is told about. A parse error also knows where it happened. */
export class CommandError extends Error {
  readonly text: Text;
  place?: { input: string; cursor: number };

  constructor(key: string, ...values: TextArgument[]) {
    super(key);
    this.text = translate(key, ...values);
  }

  /** The second line of a parse error: ten characters before the cursor, the rest, and the marker. */
  context(): Text | undefined {
    if (!this.place) return undefined;
    const { input } = this.place;
    const cursor = Math.min(this.place.cursor, input.length);
    const extra: Text[] = cursor > 10 ? [{ text: '...' }] : [];
    extra.push({ text: input.slice(Math.max(0, cursor - 10), cursor) });
    if (cursor < input.length) extra.push({ text: input.slice(cursor), color: 'red', underlined: true });
    extra.push({ translate: 'command.context.here', color: 'red', italic: true });
    return { text: '', color: 'gray', click: { action: 'suggest_command', value: `/${input}` }, extra };
  }
}

/** Throws where an expression is needed, as in `found ?? fail(...)`. */
export function fail(key: string, ...values: TextArgument[]): never {
  throw new CommandError(key, ...values);
}
