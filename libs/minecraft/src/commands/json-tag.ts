import { MAX_SNBT_DEPTH } from '../snbt/parse.ts';
import type { Tag } from '../snbt/tag.ts';

/** Text components are JSON until 1.21.4. Undefined for what is not JSON, or is nested deeper than NBT may be. */
export function parseJsonTag(text: string): Tag | undefined {
  try {
    return tagOf(JSON.parse(text), 0);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function tagOf(value: unknown, depth: number): Tag {
  if (depth > MAX_SNBT_DEPTH) throw new SyntaxError('The JSON is nested too deep');
  if (typeof value === 'string') return { type: 'string', value };
  if (typeof value !== 'object' || value === null) return { type: 'double', value: Number(value) };
  if (Array.isArray(value)) return { type: 'list', items: value.map((item) => tagOf(item, depth + 1)) };
  const entries = Object.entries(value).map(([key, inner]) => [key, tagOf(inner, depth + 1)] as const);
  return { type: 'compound', entries: new Map(entries) };
}
