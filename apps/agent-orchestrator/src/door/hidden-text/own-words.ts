import { parseSnbt, stringOf } from '@lodewright/minecraft';

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'/gs;
/** A sign's line is JSON in a string, in a command. */
const MAX_NESTING = 2;
/** So that a player cannot string many of the caller's words into a sentence of their own. */
const MAX_PIECES = 6;
const COMPONENT_KEYS = ['text', 'extra', ''];

function unquoted(literal: string): string | undefined {
  try {
    return stringOf(parseSnbt(literal));
  } catch {
    return undefined;
  }
}

/** The strings that a command or a block's data quotes, and those that they quote in turn. */
export function literalsIn(text: string, nesting = MAX_NESTING): string[] {
  const literals = (text.match(QUOTED) ?? []).flatMap((literal) => unquoted(literal) || []);
  return nesting > 1 ? literals.flatMap((literal) => [literal, ...literalsIn(literal, nesting - 1)]) : literals;
}

/** What must all be a caller's own for a text to be: the strings of a text component, which the game rewrites, or else itself. */
export function piecesOf(text: string): string[] {
  if (!/^["{]/.test(text)) return [text];
  try {
    JSON.parse(text);
  } catch {
    return [text];
  }
  // From the text itself, since parsing keeps only the last value of a repeated key.
  const pieces = (text.match(QUOTED) ?? []).map((literal) => JSON.parse(literal) as string);
  const words = pieces.filter((piece) => !COMPONENT_KEYS.includes(piece));
  return words.length > 0 && words.length <= MAX_PIECES && pieces.length <= 2 * MAX_PIECES ? words : [text];
}

/** Whether a part of the game's complaint only repeats the command. We add namespaces and resolve coordinates, and it cuts the start. */
export function isEchoOf(command: string, text: string): boolean {
  const bare = (some: string): string => some.replace(/minecraft:|(?<= |^)[~^\d.-]+(?: |$)/g, '');
  const [, cut = '', rest = text] = /^\.\.\.([a-z]*:)?(.*)$/s.exec(text) ?? [];
  return bare(command).includes(bare('minecraft:'.endsWith(cut) ? rest : cut + rest));
}
