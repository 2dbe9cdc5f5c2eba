import type { Version } from '../game/version.ts';

export type Hover =
  | { action: 'show_text'; text: Text }
  | { action: 'show_item'; id: string; count: number }
  | { action: 'show_entity'; type: string; uuid: string; name?: Text };

/** A text component, in a form that is the same for every version. */
export interface Text {
  text?: string;
  translate?: string;
  fallback?: string;
  with?: TextArgument[];
  keybind?: string;
  selector?: string;
  score?: { name: string; objective: string };
  extra?: Text[];
  color?: string;
  font?: string;
  bold?: boolean;
  italic?: boolean;
  underlined?: boolean;
  strikethrough?: boolean;
  obfuscated?: boolean;
  insertion?: string;
  click?: { action: string; value: string };
  hover?: Hover;
}

export type TextArgument = Text | string | number;

// prettier-ignore
export const COLORS = [
  'black', 'dark_blue', 'dark_green', 'dark_aqua', 'dark_red', 'dark_purple', 'gold', 'gray',
  'dark_gray', 'blue', 'green', 'aqua', 'red', 'light_purple', 'yellow', 'white',
];

export function translate(key: string, ...values: TextArgument[]): Text {
  return values.length > 0 ? { translate: key, with: values } : { translate: key };
}

export function bracketed(text: Text): Text {
  return translate('chat.square_brackets', text);
}

export function joined(parts: Text[]): Text {
  if (parts.length <= 1) return parts[0] ?? { text: '' };
  return { text: '', extra: parts.flatMap((part, i) => (i > 0 ? [{ text: ', ', color: 'gray' }, part] : [part])) };
}

/** Flattens a component as the server does for RCON and the log. */
export function plainText(text: TextArgument, version: Version): string {
  if (typeof text !== 'object') return String(text);
  const rest = (text.extra ?? []).map((part) => plainText(part, version)).join('');
  if (text.translate === undefined) return (text.text ?? text.keybind ?? text.selector ?? '') + rest;

  const template = version.wording(text.translate) ?? text.fallback ?? text.translate;
  let next = 0;
  let complete = true;
  const filled = template.replace(/%%|%(?:(\d+)\$)?s/g, (slot, position: string | undefined) => {
    if (slot === '%%') return '%';
    const value = text.with?.[position ? Number(position) - 1 : next++];
    if (value === undefined) complete = false;
    return plainText(value ?? '', version);
  });
  // With too few arguments the game shows the template as it is.
  return (complete ? filled : template) + rest;
}

/** The characters that get a player kicked, and that a click's command may not hold. */
export function hasIllegalCharacter(text: string): boolean {
  return [...text].some((character) => character < ' ' || character === '§' || character === '\x7f');
}
