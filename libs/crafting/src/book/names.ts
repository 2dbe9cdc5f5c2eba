import { distance } from 'fastest-levenshtein';

const MAX_COMPARED_LENGTH = 100;
const SUGGESTIONS = 3;

/** `Minecraft:Stone` becomes `stone`, and `Oak Log` becomes `oak_log`. */
export function shortId(id: string): string {
  return id
    .trim()
    .toLowerCase()
    .replace(/^minecraft:/, '')
    .replaceAll(' ', '_');
}

/** The real names that a text was most likely meant to be, best first. */
export function nearestItems(book: { items: Iterable<string> }, text: string): string[] {
  const wanted = shortId(text.slice(0, MAX_COMPARED_LENGTH));
  const words = wanted.split(/[_:]/);
  const farness = (item: string): number => {
    const name = item.slice(item.indexOf(':') + 1);
    const edits = Math.min(distance(wanted, item), distance(wanted, name));
    // "planks" means oak_planks, though it is fewer edits from "glass".
    const parts = name.split('_');
    return words.every((word) => parts.includes(word)) ? Math.min(edits, 1 + edits / 100) : edits;
  };
  return [...book.items]
    .map((item) => ({ item, far: farness(item) }))
    .sort((a, b) => a.far - b.far)
    .slice(0, SUGGESTIONS)
    .map(({ item }) => item);
}
