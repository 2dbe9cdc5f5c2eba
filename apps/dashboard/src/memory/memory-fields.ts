import type { MemoryEntry } from '@lodewright/contracts';
import { position } from '../parts/wording.ts';

export const LABELS = {
  title: 'Title',
  body: 'Text',
  tags: 'Tags, with commas between',
  importance: 'Importance',
  position: 'Position',
  from: 'One corner',
  to: 'The opposite corner',
};
export type Field = keyof typeof LABELS;
export type Typed = Partial<Record<Field, string>>;

/** The fields that this memory has, as they are typed. */
export function fieldsOf({ title, body, tags, importance, shelf, kind, place, area }: MemoryEntry): Typed {
  const isNamed = shelf === 'named';
  return {
    title,
    ...(!isNamed && { body }),
    ...(area && { from: position(area.from), to: position(area.to) }),
    ...(place && !area && (!isNamed || kind === 'place') && { position: position(place) }),
    tags: tags.join(', '),
    importance: String(importance),
  };
}

function pointIn(field: Field, text: string): { x: number; y: number; z: number } {
  const [x = NaN, y = NaN, z = NaN, ...rest] = text
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  if ([x, y, z].every(Number.isFinite) && rest.length === 0) return { x, y, z };
  throw new Error(`${LABELS[field]}: give three numbers, such as 100, 64, -20.`);
}

/** The arguments of `memory_update`. A field that is not sent keeps a colleague's change, and its marks on what a player wrote. */
export function changesIn({ title, body, tags, importance, position, from, to }: Typed, { area }: MemoryEntry): object {
  return {
    title,
    body: body?.trim(),
    tags: tags
      ?.split(',')
      .map((tag) => tag.trim())
      .filter(Boolean),
    importance: importance === undefined ? undefined : Number(importance),
    ...(position !== undefined && pointIn('position', position)),
    ...((from ?? to) !== undefined && {
      area: {
        from: from === undefined ? area?.from : pointIn('from', from),
        to: to === undefined ? area?.to : pointIn('to', to),
      },
    }),
  };
}
