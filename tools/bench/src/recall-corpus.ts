export interface Note {
  title: string[];
  body: string[];
  importance: number;
  ageDays: number;
  place: { x: number; z: number } | null;
}

export interface Query {
  words: string[];
  near?: { x: number; z: number };
}

const VOCABULARY = 5_000;

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** All of one length, so that none is the start of another. Rank 0 is the commonest. */
const spell = (rank: number): string =>
  `w${[...rank.toString(26).padStart(4, '0')].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join('')}x`;

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => spell(rank));

export const wordOf = (rank: number): string => WORDS[rank] ?? '';

/** Words follow Zipf's law, as in real text: the commonest is in four notes of five. */
export function makeNotes(count: number, random: () => number): Note[] {
  const words = (length: number): string[] =>
    Array.from({ length }, () => wordOf(Math.floor(VOCABULARY ** random()) - 1));
  const spread = (): number => Math.round((random() - 0.5) * 10_000);
  return Array.from({ length: count }, () => ({
    title: words(4),
    body: words(16),
    importance: 1 + Math.floor(random() * 5),
    ageDays: random() * 365,
    place: random() < 0.5 ? { x: spread(), z: spread() } : null,
  }));
}

/** The indexes of the ten best notes, by scoring every one with the documented formula. */
export function exhaustiveTop(notes: Note[], { words, near }: Query): number[] {
  const relevance = (note: Note): number[] =>
    words.map((word) => (note.title.includes(word) ? 1 : note.body.includes(word) ? 0.6 : 0));
  const all = notes.flatMap((note, index) => {
    const hits = relevance(note);
    return hits.some(Boolean) ? [{ note, index, hits }] : [];
  });
  const withEvery = all.filter(({ hits }) => hits.every(Boolean));
  return (withEvery.length > 0 ? withEvery : all)
    .map(({ note: { place, ageDays, importance }, index, hits }) => ({
      index,
      score:
        (0.55 * hits.reduce((sum, hit) => sum + hit, 0)) / words.length +
        (near && place ? 0.2 * 0.5 ** (Math.hypot(place.x - near.x, place.z - near.z) / 64) : 0) +
        0.15 * 0.5 ** (ageDays / 14) +
        (0.1 * (importance - 1)) / 4,
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 10)
    .map(({ index }) => index);
}
