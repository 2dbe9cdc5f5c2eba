import { parseSnbt } from '../snbt/parse.ts';
import { stringOf } from '../snbt/tag.ts';
import { isNumber, type Message, NUMBER_PATTERN, type SlotKind } from './template.ts';
import type { Vocabulary } from './vocabulary.ts';

/** `outside` text may have been written by a player. */
export interface FeedbackPart {
  text: string;
  outside: boolean;
}

/** Equal texts share a tag, and count once. */
const MAX_TAGS_PER_MESSAGE = 10;

const COORDINATE = `(?:${NUMBER_PATTERN}|~)`;
const POSITION = new RegExp(String.raw`^\[${COORDINATE}(?:, ${COORDINATE}){1,2}\]$`);
const NBT_NUMBER = new RegExp(`^${NUMBER_PATTERN}[bBsLfd]?$`);
const NBT_TOKEN =
  /("[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*')(:?)|([BIL];|<\.\.\.>|[{}[\],: ]+)|([\w.+-]+)(:?)|./gs;
/** `Steve (uuid)`, and `#minecraft:village (minecraft:village_plains)`. */
const WITH_DETAIL = /^(.{1,200}) \(([^\s()]{1,200})\)$/s;

const shown = (text: string): FeedbackPart => ({ text, outside: false });
export const hidden = (text: string): FeedbackPart => ({ text, outside: true });

/** The template's wording, with each slot shown only as far as it passes a strict test and is no mob's name. */
export function partsOfMessage(
  { template, values }: Message,
  vocabulary: Vocabulary,
  names: ReadonlySet<string>,
): FeedbackPart[] {
  const isName = (slot: number): boolean => template.slots[slot] === 'text' && names.has(values[slot] ?? '');
  const parts = template.literals.flatMap((literal, slot) => [
    shown(literal),
    ...(isName(slot)
      ? [hidden(values[slot] ?? '')]
      : partsOfSlot(values[slot] ?? '', template.slots[slot], vocabulary)),
  ]);
  if (countTags(parts) <= MAX_TAGS_PER_MESSAGE) return parts.filter(({ text }) => text !== '');
  return [hidden(template.literals.map((literal, slot) => literal + (values[slot] ?? '')).join(''))];
}

function countTags(parts: FeedbackPart[]): number {
  const texts = new Set<string>();
  for (const { text, outside } of parts) if (outside && texts.add(text).size > MAX_TAGS_PER_MESSAGE) break;
  return texts.size;
}

function partsOfSlot(value: string, kind: SlotKind | undefined, vocabulary: Vocabulary): FeedbackPart[] {
  if (value === '') return [];
  if (kind === 'nbt') return partsOfNbt(value, vocabulary);
  if (kind === 'path' && vocabulary.isNbtPath(value)) return [shown(value)];
  if (kind !== 'list') return partsOfText(value, vocabulary);
  // A chunk's position, `[1, 2]`, is one element.
  const elements = value.split(/, (?!-?\d{1,10}\])/);
  const parts = elements.flatMap((element) => [shown(', '), ...partsOfText(element, vocabulary)]).slice(1);
  return countTags(parts) < MAX_TAGS_PER_MESSAGE ? parts : [hidden(value)];
}

function partsOfText(text: string, vocabulary: Vocabulary): FeedbackPart[] {
  const passes = (word: string): boolean =>
    isNumber(word) || vocabulary.isName(word) || vocabulary.isValue(word.replace(/^#/, ''));
  if (text === '' || passes(text) || POSITION.test(text)) return [shown(text)];
  const part = (word: string): FeedbackPart => ({ text: word, outside: !passes(word) });
  const inner = text.slice(1, -1);
  if (text.startsWith('[') && text.endsWith(']') && !inner.includes(']')) return [shown('['), part(inner), shown(']')];
  const [, name, detail] = WITH_DETAIL.exec(text) ?? [];
  if (name && detail && vocabulary.isValue(detail)) return [part(name), shown(` (${detail})`)];
  return [hidden(text)];
}

/** It walks the server's own text, which has already parsed, so that numbers keep their spelling. */
function partsOfNbt(snbt: string, vocabulary: Vocabulary): FeedbackPart[] {
  const parts: FeedbackPart[] = [];
  const texts = new Set<string>();
  let from = 0;
  for (const match of snbt.matchAll(NBT_TOKEN)) {
    const [token, quoted, , punctuation, word] = match;
    if (punctuation) continue;
    const isKey = Boolean(match[2] || match[5]);
    const text = quoted ? unquote(quoted) : (word ?? token);
    const isKnown = isKey ? vocabulary.isNbtKey(text) : vocabulary.isValue(text);
    if (isKnown || text === '' || (!quoted && NBT_NUMBER.test(text))) continue;
    const quoteLength = quoted ? 1 : 0;
    parts.push(shown(snbt.slice(from, match.index + quoteLength)), hidden(text));
    // The message will be hidden whole, so the rest need not be read.
    if (texts.add(text).size > MAX_TAGS_PER_MESSAGE) return parts;
    from = match.index + (quoted ?? text).length - quoteLength;
  }
  return [...parts, shown(snbt.slice(from))];
}

function unquote(quoted: string): string {
  return quoted.includes('\\') ? (stringOf(parseSnbt(quoted)) ?? quoted) : quoted.slice(1, -1);
}
