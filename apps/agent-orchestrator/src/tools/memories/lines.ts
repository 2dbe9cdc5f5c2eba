import { type Memory, outside, type Place, splitOutside } from '@lodewright/contracts';
import { type Caller, isGameDimension, OVERWORLD } from '@lodewright/tools';
import { type Reading, readingOf } from './trust.ts';

/** One line of at most `maxBytes` of UTF-8, which bounds its tokens in any script. A marked span is kept whole or dropped. */
export function clip(wording: string, maxBytes: number): string {
  let left = maxBytes;
  let clipped = '';
  for (const part of splitOutside(wording)) {
    // A marked span becomes a tag, however long it is.
    const bytes = Buffer.from(part.outside ? '<text100>' : part.text.replace(/\s+/g, ' '));
    if (bytes.length > left) {
      const start = part.outside ? '' : bytes.subarray(0, left).toString();
      return `${clipped}${start.replace(/\uFFFD$/, '')}...`;
    }
    clipped += part.outside ? outside(part.text) : bytes.toString();
    left -= bytes.length;
  }
  return clipped;
}

export function placeText({ x, y, z, dimension }: Place, read: Reading): string {
  const where = dimension === OVERWORLD ? '' : ` in ${isGameDimension(dimension) ? dimension : read(dimension)}`;
  return `${[x, y, z].map(Math.floor).join(' ')}${where}`;
}

function ageText(milliseconds: number): string {
  const minutes = Math.max(0, Math.floor(milliseconds / 60_000));
  if (minutes < 60) return `${minutes} min`;
  return minutes < 2_880 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1_440)} d`;
}

export const nameOf = (memory: Memory, caller: Caller): string => readingOf(memory, caller)(memory.title);

/** `#12 container Iron chest at 10 64 -3 (25 m away) [ore], 3 d ago: 40 iron_ingot` */
export function lineOf(memory: Memory, caller: Caller, bodyBytes: number, from?: Place): string {
  const { id, place, shelf } = memory;
  const read = readingOf(memory, caller);
  const away =
    place && from?.dimension === place.dimension && Math.hypot(place.x - from.x, place.y - from.y, place.z - from.z);
  const body = shelf === 'named' ? memory.body : read(memory.body);
  return [
    `#${id} ${shelf === 'named' ? 'named' : shelf === 'script' ? 'saved skill' : memory.kind}`,
    ` ${shelf && shelf !== 'place' ? nameOf(memory, caller) : clip(read(memory.title), 600)}`,
    place ? ` at ${placeText(place, read)}` : '',
    typeof away === 'number' ? ` (${Math.round(away)} m away)` : '',
    memory.tags.length > 0 ? ` [${clip(memory.tags.map(read).join(', '), bodyBytes)}]` : '',
    `, ${ageText(Date.now() - Date.parse(memory.updatedAt))} ago`,
    body ? `: ${bodyBytes === Infinity ? body : clip(body, bodyBytes)}` : '',
  ].join('');
}
