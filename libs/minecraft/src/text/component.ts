import { isAtLeast } from '../server/version.ts';
import { parseSnbt } from '../snbt/parse.ts';
import { type Tag, toPlainValue } from '../snbt/tag.ts';

/** From this version on, commands and NBT hold components as SNBT and not as JSON. */
export const SNBT_TEXT_VERSION = '1.21.5';
export const MAX_COMPONENT_DEPTH = 64;
export const MAX_PLAIN_TEXT_LENGTH = 262_144;
// A template can use one argument many times, so nested translations could expand without end.
const MAX_VISITS = 100_000;

export type Translate = (key: string) => string | undefined;

/** Parses a component in either syntax. Throws an SnbtError if it is neither. */
export function parseComponent(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return toPlainValue(parseSnbt(text));
  }
}

/** A component kept in NBT, such as `CustomName`: a string of JSON until 1.21.4, the component itself after. */
export function storedComponent(tag: Tag, version: string | undefined): unknown {
  if (tag.type !== 'string') return toPlainValue(tag);
  if (version ? isAtLeast(version, SNBT_TEXT_VERSION) : !/^["[{]/.test(tag.value)) return tag.value;
  try {
    return JSON.parse(tag.value);
  } catch {
    return tag.value;
  }
}

/** What a player would read. Whatever lies past the limits above is left out. */
export function componentToPlainText(component: unknown, translate: Translate = () => undefined): string {
  let text = '';
  let visits = 0;

  const visit = (node: unknown, depth: number): void => {
    if (depth > MAX_COMPONENT_DEPTH || ++visits > MAX_VISITS || text.length >= MAX_PLAIN_TEXT_LENGTH) return;
    if (typeof node === 'string' || typeof node === 'number' || typeof node === 'boolean') text += String(node);
    else if (Array.isArray(node)) for (const child of node) visit(child, depth + 1);
    else if (typeof node === 'object' && node !== null) {
      const fields = node as Record<string, unknown>;
      // NBT lists hold one type, so a string among compounds is wrapped as {"": "text"}.
      const own = fields.text ?? fields[''];
      if (own === undefined && typeof fields.translate === 'string') {
        const fallback = typeof fields.fallback === 'string' ? fields.fallback : fields.translate;
        fill(translate(fields.translate) ?? fallback, Array.isArray(fields.with) ? fields.with : [], depth);
      } else visit(own ?? fields.keybind ?? fields.selector, depth + 1);
      if (Array.isArray(fields.extra)) visit(fields.extra, depth);
    }
  };

  const fill = (template: string, values: unknown[], depth: number): void => {
    let next = 0;
    for (const [index, piece] of template.split(/(%%|%(?:\d{1,3}\$)?s)/).entries()) {
      if (visits++ > MAX_VISITS || text.length >= MAX_PLAIN_TEXT_LENGTH) return;
      if (index % 2 === 0) text += piece;
      else if (piece === '%%') text += '%';
      else visit(values[piece === '%s' ? next++ : parseInt(piece.slice(1)) - 1], depth + 1);
    }
  };

  visit(component, 0);
  return text.slice(0, MAX_PLAIN_TEXT_LENGTH);
}
