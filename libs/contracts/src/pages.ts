import { z } from 'zod';

export const pageQuery = {
  limit: z.coerce.number().int().min(1).max(200).default(50).describe('The most items to return'),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, 'pass the `next` of the previous page unchanged')
    .optional()
    .describe('The `next` of the previous page'),
};

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable().describe('The cursor of the next page') });
}

/** Leaves room under NATS's 1 MB for the envelope. */
const PAGE_BYTES = 800_000;

/** Makes a page of rows that were fetched with `limit + 1`. It ends early rather than outgrow a message. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => bigint | number,
  view: (row: Row) => Item,
): Page<Item> {
  const items: Item[] = [];
  let bytes = 0;
  for (const row of rows.slice(0, limit)) {
    const item = view(row);
    bytes += Buffer.byteLength(JSON.stringify(item));
    if (bytes > PAGE_BYTES && items.length > 0) break;
    items.push(item);
  }
  const last = rows[items.length - 1];
  return { items, next: last && items.length < rows.length ? String(cursorOf(last)) : null };
}
