import { MAX_COUNT, type PlanRequest, type Stock } from '@lodewright/crafting';
import { z } from 'zod';
import { MAX_LINE_LENGTH } from './lines.ts';

const EXAMPLE = '{"item":"torch","count":4,"have":{"coal":1,"stick":1}}';
const COUNT = `a whole number from 1 to ${MAX_COUNT}`;
const AMOUNT = 'a whole number, 0 or more';

const requestLine = z.object(
  {
    item: z.string("an item's id").min(1).max(200),
    count: z
      .int(COUNT)
      .min(1)
      .max(MAX_COUNT)
      .nullish()
      .transform((count) => count ?? 1),
    have: z
      .record(z.string(), z.int(AMOUNT).min(0), 'an object of items and amounts')
      .nullish()
      .transform((have) => have ?? {}),
  },
  'a JSON object',
);

export function parseCount(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) >= 1 && Number(text) <= MAX_COUNT) return Number(text);
  throw new Error(`--count must be ${COUNT}.`);
}

/** `oak_log=3,stick`: an item with no amount counts as one, and repeats add up. */
export function parseHave(lists: string[]): Stock {
  const have = new Map<string, number>();
  for (const entry of lists.flatMap((list) => list.split(',')).filter((text) => text.trim())) {
    const [, item, amount = '1'] = /^([a-z][\w :./-]*?) *(?:= *(\d{1,9}))?$/i.exec(entry.trim()) ?? [];
    if (!item)
      throw new Error(`--have: "${entry.trim()}" is not ITEM=AMOUNT. Write it as in --have oak_log=3,stick=2.`);
    have.set(item, (have.get(item) ?? 0) + Number(amount));
  }
  return Object.fromEntries(have);
}

/** The request, or what is wrong with the line. Other fields are ignored. */
export function parseRequestLine(line: string | undefined): PlanRequest | string {
  if (line === undefined) return `it is over ${MAX_LINE_LENGTH} characters long.`;
  let json: unknown;
  try {
    json = JSON.parse(line.trim());
  } catch {
    return `it is not JSON. Each line must be one whole object, such as ${EXAMPLE}`;
  }
  // Else "Have" would pass for an ignored field.
  if (json && typeof json === 'object' && !Array.isArray(json)) {
    json = Object.fromEntries(Object.entries(json).map(([key, value]) => [key.trim().toLowerCase(), value]));
  }
  const { data, error } = requestLine.safeParse(json);
  const [issue] = error?.issues ?? [];
  return data ?? `${issue?.path.join('.').slice(0, 100) || 'it'} must be ${issue?.message}, as in ${EXAMPLE}`;
}
