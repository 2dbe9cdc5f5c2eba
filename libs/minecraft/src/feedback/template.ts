import { parseSnbt, SnbtError } from '../snbt/parse.ts';

/** What a slot must hold. `list` is text that the game joined with commas. */
export type SlotKind = 'text' | 'list' | 'number' | 'bracketed' | 'path' | 'nbt';

/** One sentence of the language file: `literals` has one entry more than `slots`, and they alternate. */
export interface Template {
  key: string;
  literals: string[];
  slots: SlotKind[];
  failure: boolean;
}

export interface Message {
  template: Template;
  values: string[];
}

/** As Java prints one. The limits keep a name that is all digits short. */
export const NUMBER_PATTERN = String.raw`-?\d{1,20}(?:\.\d{1,20})?(?:E-?\d{1,3})?`;
const NUMBER = new RegExp(`^${NUMBER_PATTERN}$`);

/** A slot's text may hold the words that follow it. This many places are tried for one template, so time is linear. */
const MAX_TRIES = 24;

export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

export function splitTemplate(wording: string): string[] {
  return wording.split(/(?<!%)%(?:\d+\$)?[sd]/).map((literal) => literal.replaceAll('%%', '%'));
}

/** The first of the templates that accounts for the whole text. */
export function matchMessage(text: string, templates: readonly Template[]): Message | undefined {
  for (const template of templates) {
    const values = fill(text, template);
    if (values) return { template, values };
  }
  return undefined;
}

function fill(text: string, { literals, slots }: Template): string[] | undefined {
  const [head = '', tail = ''] = [literals[0], literals.at(-1)];
  if (slots.length === 0) return text === head ? [] : undefined;
  if (text.length < head.length + tail.length || !text.startsWith(head) || !text.endsWith(tail)) return undefined;
  const body = text.slice(head.length, text.length - tail.length);
  let tries = 0;

  const from = (start: number, slot: number): string[] | undefined => {
    if (slot === slots.length - 1) return fits(body.slice(start), slots[slot]) ? [body.slice(start)] : undefined;
    const literal = literals[slot + 1] ?? '';
    for (let at = body.indexOf(literal, start); at >= 0 && tries++ < MAX_TRIES; at = body.indexOf(literal, at + 1)) {
      const value = body.slice(start, at);
      const rest = fits(value, slots[slot]) ? from(at + literal.length, slot + 1) : undefined;
      if (rest) return [value, ...rest];
    }
    return undefined;
  };
  return from(0, 0);
}

function fits(value: string, kind: SlotKind | undefined): boolean {
  if (kind === 'number') return isNumber(value);
  if (kind === 'bracketed') return value.startsWith('[') && value.endsWith(']');
  if (kind !== 'nbt') return true;
  try {
    parseSnbt(value);
    return true;
  } catch (error) {
    if (error instanceof SnbtError) return false;
    throw error;
  }
}
