import type { Ramp } from './colours.ts';
import { parseTag } from './minimessage-tags.ts';
import { printableLine, printableLines } from './plain-text.ts';
import type { Span, Style } from './span.ts';

/** Markup is read for tags. A literal takes the style around it, and can never add, complete or escape a tag. */
export type MessagePart = { markup: string } | { literal: string };

/** Tags nested deeper stay as text. */
export const MAX_OPEN_TAGS = 32;
/** A colour costs 31 bytes of a command's 1,446, so a gradient changes colour at most this often. */
export const MAX_RAMP_COLOURS = 20;

const TOKEN = /\\<|<([^<>\s]{1,200})>/g;

/** One use of a gradient or rainbow. Its colours are known only once its whole text is. */
interface RampUse {
  ramp: Ramp;
  length: number;
  painted: number;
}

interface Scope {
  name: string;
  style: Style;
  rampUse?: RampUse;
}

/** Styles a message with MiniMessage's colours, decorations, gradient, rainbow, reset and newline. */
export function parseMiniMessage(parts: readonly MessagePart[]): Span[] {
  const runs: { text: string; scope: Scope | undefined }[] = [];
  const open: Scope[] = [];

  const write = (text: string): void => {
    if (text === '') return;
    const scope = open.at(-1);
    if (scope?.rampUse) scope.rampUse.length += [...text].length;
    const last = runs.at(-1);
    if (last && last.scope === scope) last.text += text;
    else runs.push({ text, scope });
  };

  const apply = (token: string, body: string | undefined): void => {
    if (body === undefined) return write('<');
    const tag = parseTag(body);
    if (!tag || (tag.kind === 'open' && open.length >= MAX_OPEN_TAGS)) return write(token);
    if (tag.kind === 'open') {
      const outer = open.at(-1);
      const inherited = tag.style?.color ? undefined : outer?.rampUse;
      const rampUse = tag.ramp ? { ramp: tag.ramp, length: 0, painted: 0 } : inherited;
      open.push({ name: tag.name, style: { ...outer?.style, ...tag.style }, rampUse });
    } else if (tag.kind === 'close') {
      const index = open.findLastIndex(({ name }) => name === tag.name);
      if (index >= 0) open.length = index;
    } else if (tag.kind === 'reset') open.length = 0;
    else write('\n');
  };

  for (const part of parts) {
    if ('literal' in part) {
      write(printableLine(part.literal));
      continue;
    }
    const markup = printableLines(part.markup);
    let position = 0;
    for (const match of markup.matchAll(TOKEN)) {
      write(markup.slice(position, match.index));
      apply(match[0], match[1]);
      position = match.index + match[0].length;
    }
    write(markup.slice(position));
  }

  return runs.flatMap(({ text, scope }) =>
    scope?.rampUse ? paint(text, scope.style, scope.rampUse) : [{ text, style: scope?.style ?? {} }],
  );
}

function paint(text: string, style: Style, use: RampUse): Span[] {
  const bands = Math.min(use.length, MAX_RAMP_COLOURS);
  const spans: Span[] = [];
  let lastBand = -1;
  for (const character of text) {
    const band = Math.floor((use.painted++ * bands) / use.length);
    const last = spans.at(-1);
    if (last && band === lastBand) last.text += character;
    else spans.push({ text: character, style: { ...style, color: use.ramp(band / Math.max(1, bands - 1)) } });
    lastBand = band;
  }
  return spans;
}
