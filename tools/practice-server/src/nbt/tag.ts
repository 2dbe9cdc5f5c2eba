type NumberTag = { type: 'byte' | 'short' | 'int' | 'float' | 'double'; value: number };
export type Sequence = { type: 'list' | 'byteArray' | 'intArray' | 'longArray'; value: Tag[] };
export type Compound = { type: 'compound'; value: Map<string, Tag> };
export type Tag = NumberTag | Sequence | Compound | { type: 'long'; value: bigint } | { type: 'string'; value: string };

export const byte = (value: number | boolean): Tag => ({ type: 'byte', value: (Number(value) << 24) >> 24 });
export const short = (value: number): Tag => ({ type: 'short', value: (value << 16) >> 16 });
export const int = (value: number): Tag => ({ type: 'int', value: value | 0 });
export const long = (value: bigint): Tag => ({ type: 'long', value: BigInt.asIntN(64, value) });
export const float = (value: number): Tag => ({ type: 'float', value: Math.fround(value) });
export const double = (value: number): Tag => ({ type: 'double', value });
export const string = (value: string): Tag => ({ type: 'string', value });
export const list = (value: Tag[]): Sequence => ({ type: 'list', value });

/** Leaves out the entries that are undefined. */
export function compound(entries: Record<string, Tag | undefined> = {}): Compound {
  const present = Object.entries(entries).filter((entry): entry is [string, Tag] => entry[1] !== undefined);
  return { type: 'compound', value: new Map(present) };
}

export function isSequence(tag: Tag | undefined): tag is Sequence {
  return Array.isArray(tag?.value);
}

export function child(tag: Tag | undefined, key: string): Tag | undefined {
  return tag?.type === 'compound' ? tag.value.get(key) : undefined;
}

export function numberOf(tag: Tag | undefined): number | undefined {
  return typeof tag?.value === 'number' || typeof tag?.value === 'bigint' ? Number(tag.value) : undefined;
}

export function stringOf(tag: Tag | undefined): string | undefined {
  return tag?.type === 'string' ? tag.value : undefined;
}

export function elementsOf(tag: Tag | undefined): Tag[] {
  return isSequence(tag) ? tag.value : [];
}

export function entriesOf(tag: Tag | undefined): [string, Tag][] {
  return tag?.type === 'compound' ? [...tag.value] : [];
}

/** Whether `tag` holds all that `pattern` does. An empty list in a pattern matches only an empty list. */
export function matches(pattern: Tag, tag: Tag | undefined): boolean {
  if (pattern.type !== tag?.type) return false;
  if (pattern.type === 'compound') return [...pattern.value].every(([key, part]) => matches(part, child(tag, key)));
  if (!isSequence(pattern)) return pattern.value === tag.value;
  const elements = elementsOf(tag);
  if (pattern.type === 'list' && pattern.value.length > 0) {
    return pattern.value.every((part) => elements.some((element) => matches(part, element)));
  }
  return pattern.value.length === elements.length && pattern.value.every((part, i) => matches(part, elements[i]));
}

export function mergeInto(target: Compound, source: Compound): Compound {
  for (const [key, value] of source.value) {
    const existing = target.value.get(key);
    if (existing?.type === 'compound' && value.type === 'compound') mergeInto(existing, value);
    else target.value.set(key, structuredClone(value));
  }
  return target;
}

export function uuidTag(uuid: string): Tag {
  const bytes = Buffer.from(uuid.replaceAll('-', ''), 'hex');
  return { type: 'intArray', value: [0, 4, 8, 12].map((offset) => int(bytes.readInt32BE(offset))) };
}

export function dashedUuid(hex: string): string {
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function uuidOf(tag: Tag | undefined): string | undefined {
  const words = elementsOf(tag).map((word) => ((numberOf(word) ?? 0) >>> 0).toString(16).padStart(8, '0'));
  return words.length === 4 ? dashedUuid(words.join('')) : undefined;
}

/** Java's `UUID.fromString`, which takes groups without their leading zeros. */
export function parseUuid(text: string): string | undefined {
  const groups = /^([\da-f]{1,8})-([\da-f]{1,4})-([\da-f]{1,4})-([\da-f]{1,4})-([\da-f]{1,12})$/.exec(
    text.toLowerCase(),
  );
  return groups ? [8, 4, 4, 4, 12].map((width, i) => (groups[i + 1] ?? '').padStart(width, '0')).join('-') : undefined;
}
