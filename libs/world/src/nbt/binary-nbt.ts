import type { NumberTag, Tag } from '@lodewright/minecraft';

/** A tag as prismarine-nbt gives it. Arrays stay plain numbers, which matters for millions of blocks. */
export interface RawTag {
  type: string;
  value: unknown;
}

export async function parseNbt(bytes: Buffer): Promise<RawTag> {
  // It compiles its parsers when it is imported, which most starts have no need to wait for.
  const { default: nbt } = await import('prismarine-nbt');
  return nbt.parseUncompressed(bytes);
}

export function entriesOf(tag: RawTag | undefined): [string, RawTag][] {
  return tag?.type === 'compound' ? Object.entries(tag.value as Record<string, RawTag>) : [];
}

export function field(tag: RawTag | undefined, name: string): RawTag | undefined {
  const fields = tag?.type === 'compound' ? (tag.value as Record<string, RawTag>) : {};
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}

export function elementsOf(tag: RawTag | undefined): RawTag[] {
  if (tag?.type !== 'list') return [];
  const { type, value } = tag.value as { type: string; value: unknown[] };
  return value.map((element) => ({ type, value: element }));
}

export const numberIn = (tag: RawTag | undefined): number | undefined =>
  typeof tag?.value === 'number' ? tag.value : undefined;
export const textIn = (tag: RawTag | undefined): string | undefined =>
  typeof tag?.value === 'string' ? tag.value : undefined;

export function longsIn(tag: RawTag | undefined): bigint[] {
  return tag?.type === 'longArray' ? (tag.value as [number, number][]).map(longOf) : [];
}

const longOf = ([high, low]: [number, number]): bigint => (BigInt(high) << 32n) | BigInt(low >>> 0);

export const longIn = (tag: RawTag | undefined): bigint =>
  tag?.type === 'long' ? longOf(tag.value as [number, number]) : 0n;

export function toTag(raw: RawTag): Tag {
  const { type, value } = raw;
  if (type === 'compound') return { type, entries: new Map(entriesOf(raw).map(([key, inner]) => [key, toTag(inner)])) };
  if (type === 'list') {
    // From 1.21.5 a list of mixed types is stored with each odd element under an empty key.
    const unwrap = (element: RawTag): RawTag =>
      (entriesOf(element).length === 1 ? field(element, '') : undefined) ?? element;
    return { type, items: elementsOf(raw).map(unwrap).map(toTag) };
  }
  if (type === 'byteArray' || type === 'intArray' || type === 'longArray')
    return {
      type,
      items: (value as unknown[]).map((item) => toTag({ type: type.slice(0, -5), value: item }) as NumberTag),
    };
  return type === 'long' ? { type, value: longOf(value as [number, number]) } : ({ type, value } as Tag);
}
