import type { FeedbackPart } from './message-parts.ts';
import type { Message } from './template.ts';

// A reply is one flat text, so a mob named "aKilled b" or "3 entities" reads exactly like the game's own wording. Only
// knowing the names tells the two apart.

/** Private-use characters around a name's number. */
const [OPEN, CLOSE] = ['\ue000', '\ue001'];
const MASK = /\ue000(\d+)\ue001/g;

/** The names that somewhere in the joined pieces lie across the edge of one. */
function crossing(pieces: readonly string[], names: readonly string[]): string[] {
  const text = pieces.join('');
  const startsPiece = new Uint8Array(text.length + 1);
  let end = 0;
  for (const piece of pieces) startsPiece[(end += piece.length)] = 1;
  return names.filter((name) => {
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
      if (startsPiece.subarray(at + 1, at + name.length).includes(1)) return true;
    return false;
  });
}

/** The names that were read partly as wording, or as more than one slot. */
export function misreadNames(messages: readonly Message[], names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const pieces = messages.flatMap(({ template, values }) =>
    template.literals.flatMap((literal, slot) => [literal, values[slot] ?? '']),
  );
  // A name that is read as wording from end to end leaves its own slot empty.
  const hasEmptySlot = ({ template, values }: Message): boolean =>
    values.some((value, slot) => value === '' && template.slots[slot] === 'text');
  if (!messages.some(hasEmptySlot)) return crossing(pieces, names);
  const text = pieces.join('');
  return names.filter((name) => text.includes(name));
}

/**
 * Puts a mark that is in no template in the place of each of `masked`. Undefined if that would cut one of `names` in
 * two, since its rest could then be read as anything.
 */
export function maskNames(reply: string, masked: readonly string[], names: readonly string[]): string | undefined {
  if (masked.length === 0) return reply;
  const longestFirst = masked.toSorted((a, b) => b.length - a.length);
  const patterns = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pieces = reply.split(new RegExp(`(${patterns.join('|')})`));
  if (crossing(pieces, names).length > 0) return undefined;
  return pieces.map((piece, index) => (index % 2 === 0 ? piece : OPEN + masked.indexOf(piece) + CLOSE)).join('');
}

export function unmaskNames(parts: FeedbackPart[], names: readonly string[]): FeedbackPart[] {
  if (names.length === 0) return parts;
  return parts.map(({ text, outside }) => ({
    text: text.replace(MASK, (mask, index: string) => names[Number(index)] ?? mask),
    outside,
  }));
}
