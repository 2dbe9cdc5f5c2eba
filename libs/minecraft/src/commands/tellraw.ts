import { escapeSpaces } from './keep-spaces.ts';
import { isAtLeast } from '../server/version.ts';
import { SNBT_TEXT_VERSION } from '../text/component.ts';
import { printableLine, printableLines } from '../text/plain-text.ts';
import type { Span } from '../text/span.ts';

/** The server reads 1,460 bytes at once, and a packet's frame takes 14 of them. */
export const MAX_COMMAND_BYTES = 1446;

export interface CommandLimits {
  /** Undefined if unknown; click and hover events then go out in both spellings. */
  version: string | undefined;
  maxBytes?: number;
}

/** The smallest stretch that is kept together: a line feed, or a word with its space. */
interface Piece {
  span: Span;
  text: string;
  bytes: number;
  /** What the span's style and events add, once per command that holds some of it. */
  spanBytes: number;
}

const PIECE = /\n|[^ \n]{1,24} ?| /gu;
const ESCAPE_BYTES = 5;
const encoder = new TextEncoder();

/** One component, as JSON. With quoted keys and no null that is also valid SNBT, so only the events differ. */
export function printComponent(spans: readonly Span[], version: string | undefined): string {
  // Children inherit the style of their parent, so the parent has none.
  const extra = spans.map((span) => toComponent(span, version));
  return printJson(extra.length === 1 ? extra[0] : extra.length === 0 ? { text: '' } : { text: '', extra });
}

/** The commands that show a message. It is split at a line's end where it can be, else between words. */
export function tellrawCommands(selector: string, spans: readonly Span[], limits: CommandLimits): string[] {
  const head = `tellraw ${selector} `;
  return splitSpans(spans, head, limits).map((part) => head + printComponent(part, limits.version));
}

/** Splits a message so that each part, printed after `head`, fits in a command. Blank parts are dropped. */
export function splitSpans(spans: readonly Span[], head: string, limits: CommandLimits): Span[][] {
  const maxBytes = limits.maxBytes ?? MAX_COMMAND_BYTES;
  const room = maxBytes - byteLength(`${head}{"text":"","extra":[]}`);
  const pieces = spans.flatMap((span) => piecesOf(span, limits.version));
  const parts: Span[][] = [];

  for (let start = 0; start < pieces.length;) {
    let [end, used, afterLine, afterWord] = [start, 0, 0, 0];
    for (let piece = pieces[end]; piece; piece = pieces[++end]) {
      used += piece.bytes + (end > start && pieces[end - 1]?.span === piece.span ? 0 : piece.spanBytes);
      if (used > room) break;
      if (piece.text === '\n') afterLine = end + 1;
      if (piece.text.endsWith(' ')) afterWord = end + 1;
    }
    if (end === start) throw new RangeError(`A click or hover text is too long for a command of ${maxBytes} bytes.`);
    if (end < pieces.length) end = afterLine || afterWord || end;

    const taken = pieces.slice(start, pieces[end - 1]?.text === '\n' ? end - 1 : end);
    if (taken.some(({ text }) => text.trim() !== '')) parts.push(join(taken));
    start = end;
  }
  return parts;
}

function piecesOf(span: Span, version: string | undefined): Piece[] {
  const spanBytes = byteLength(printJson(toComponent({ ...span, text: '' }, version))) + 1;
  return (printableLines(span.text).match(PIECE) ?? []).map((text, index, all) => ({
    span,
    text,
    // A space after a space may be printed as an escape.
    bytes: byteLength(JSON.stringify(text)) - 2 + (text === ' ' && all[index - 1]?.endsWith(' ') ? ESCAPE_BYTES : 0),
    spanBytes,
  }));
}

function join(pieces: readonly Piece[]): Span[] {
  const spans: Span[] = [];
  for (const [index, { span, text }] of pieces.entries()) {
    const last = spans.at(-1);
    if (last && pieces[index - 1]?.span === span) last.text += text;
    else spans.push({ ...span, text });
  }
  return spans;
}

function toComponent({ text, style, click, hover }: Span, version: string | undefined): Record<string, unknown> {
  const component: Record<string, unknown> = { text: printableLines(text), ...style };
  const command = click && printableLine(click.command);
  const tooltip = hover && printableLines(hover);
  // The game ignores keys that it does not know.
  if (version === undefined || !isAtLeast(version, SNBT_TEXT_VERSION)) {
    if (click) component.clickEvent = { action: click.action, value: command };
    if (tooltip) component.hoverEvent = { action: 'show_text', contents: tooltip };
  }
  if (version === undefined || isAtLeast(version, SNBT_TEXT_VERSION)) {
    if (click) component.click_event = { action: click.action, command };
    if (tooltip) component.hover_event = { action: 'show_text', value: tooltip };
  }
  return component;
}

/** With runs of spaces as escapes on every server, so that a message is split at the length that it is sent with. */
function printJson(component: unknown): string {
  return escapeSpaces(JSON.stringify(component));
}

function byteLength(text: string): number {
  return encoder.encode(text).length;
}
