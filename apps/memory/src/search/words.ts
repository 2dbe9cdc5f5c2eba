import { type MemoryContent, splitOutside } from '@lodewright/contracts';

// Postgres's own parser keeps `iron_ingot` apart from `iron ingot` in some locales, and cannot split Chinese. So words
// are made here, and stored as bare lexemes. A sign in front says where one came from.
export const IN_TITLE = '^';
export const tagLexeme = (tag: string): string => `#${fold(tag).trim().slice(0, 200)}`;
export const kindLexeme = (kind: string): string => `=${kind}`;
export const worldLexeme = (worldId: string): string => `@${worldId}`;

const MAX_WORD_LENGTH = 40;
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const RUNS = new RegExp(`((?:(?=[${UNSPACED}])${LETTER})+)|(?:(?![${UNSPACED}])${LETTER})+`, 'gu');
const FILLERS = new Set('a an and are at do i in is it me my of on or the to was what where which who with'.split(' '));

export interface Word {
  text: string;
  /** From a script that puts spaces between words, so it can be a prefix or a misspelling. */
  spaced: boolean;
}

/** Lower case, with no accents and none of our marks. */
function fold(text: string): string {
  const plain = splitOutside(text)
    .map((part) => part.text)
    .join(' ');
  return plain
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Cc}\p{Cs}]/gu, (found) => (/\p{M}/u.test(found) ? '' : ' '))
    .normalize('NFC')
    .toLowerCase();
}

/** Text with no spaces gives each pair of neighbours. Stored text also gives each character, for a query of just one. */
function wordsIn(text: string, stored: boolean): Word[] {
  return [...fold(text).replaceAll('minecraft:', '').matchAll(RUNS)].flatMap(([run, unspaced]): Word[] => {
    const characters = [...run];
    if (!unspaced) return [{ text: characters.slice(0, MAX_WORD_LENGTH).join(''), spaced: true }];
    const pairs = characters.slice(1).map((second, index) => characters[index] + second);
    return [...pairs, ...(stored || pairs.length === 0 ? characters : [])].map((pair) => ({
      text: pair,
      spaced: false,
    }));
  });
}

export function lexemesOf(
  worldId: string,
  { kind, title, body, tags }: MemoryContent,
): { lexemes: string[]; words: string[] } {
  const texts = (text: string): string[] => wordsIn(text, true).map((word) => word.text);
  const heading = texts([title, ...tags].join(' '));
  const words = [...new Set([...heading, ...texts(body)])];
  const labels = [worldLexeme(worldId), kindLexeme(kind), ...tags.map(tagLexeme)];
  return { words, lexemes: [...new Set([...words, ...heading.map((word) => IN_TITLE + word), ...labels])] };
}

export function queryWords(query: string): Word[] {
  const words = [...new Map(wordsIn(query, false).map((word) => [word.text, word])).values()];
  const telling = words.filter(({ text }) => !FILLERS.has(text));
  return (telling.length > 0 ? telling : words).slice(0, 48);
}

/** The start that other forms of a word share: `ingots` and `ing` both find `ingot`. */
export function stemOf({ text, spaced }: Word): string | null {
  if (!spaced || text.length < 3 || /^\d+$/.test(text)) return null;
  return text.length > 3 ? text.replace(/(?<=ch|sh|ss|x|..o)es$|(?<=...)ies$|(?<=[^s])s$/, '') : text;
}

/** Every word that is one slip away: a letter left out, added, changed, or two swapped. */
export function misspellingsOf({ text, spaced }: Word): string[] {
  const letters = [...text];
  if (!spaced || letters.length < 4 || letters.length > 24 || /^\d+$/.test(text)) return [];
  const alphabet = /\p{sc=Cyrillic}/u.test(text) ? 'абвгдежзиклмнопрстуфхцчшщъыьэюя' : 'abcdefghijklmnopqrstuvwxyz';
  const found = new Set<string>();
  for (let at = 0; at <= letters.length; at++) {
    const [before, [here = '', next = '', ...rest]] = [letters.slice(0, at).join(''), letters.slice(at)];
    const after = next + rest.join('');
    found.add(before + after).add(before + next + here + rest.join(''));
    for (const letter of new Set([...alphabet, ...letters]))
      found.add(before + letter + after).add(before + letter + here + after);
  }
  return [...found];
}
