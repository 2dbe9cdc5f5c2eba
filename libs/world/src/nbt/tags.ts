import type { CompoundTag, ListTag, Tag } from '@lodewright/minecraft';

export const byte = (value: number | boolean): Tag => ({ type: 'byte', value: Number(value) });
export const short = (value: number): Tag => ({ type: 'short', value: (value << 16) >> 16 });
export const int = (value: number): Tag => ({ type: 'int', value: Math.trunc(value) });
export const double = (value: number): Tag => ({ type: 'double', value });
export const string = (value: string): Tag => ({ type: 'string', value });
export const list = (items: readonly Tag[]): ListTag => ({ type: 'list', items: [...items] });

export const intArray = (values: number[]): Tag => ({
  type: 'intArray',
  items: values.map((value) => ({ type: 'int', value })),
});

/** Undefined fields are left out. */
export function compound(fields: Record<string, Tag | undefined> = {}): CompoundTag {
  const given = Object.entries(fields).filter((entry): entry is [string, Tag] => entry[1] !== undefined);
  return { type: 'compound', entries: new Map(given) };
}

export const fieldsOf = (tag: Tag | undefined): [string, Tag][] => (tag?.type === 'compound' ? [...tag.entries] : []);

export const asCompound = (tag: Tag | undefined): CompoundTag | undefined =>
  tag?.type === 'compound' ? tag : undefined;

/** A copy that lacks these fields. */
export const omit = (tag: Tag | undefined, keys: readonly string[]): CompoundTag => ({
  type: 'compound',
  entries: new Map(fieldsOf(tag).filter(([key]) => !keys.includes(key))),
});

/** Removes a field, and returns it. */
export function take(holder: Tag | undefined, key: string): Tag | undefined {
  const value = asCompound(holder)?.entries.get(key);
  asCompound(holder)?.entries.delete(key);
  return value;
}

/** Undefined removes the field. */
export function put(holder: Tag | undefined, key: string, value: Tag | undefined): void {
  if (value) asCompound(holder)?.entries.set(key, value);
  else take(holder, key);
}

/** Replaces a field that is there. */
export function update(holder: Tag | undefined, key: string, change: (old: Tag) => Tag | undefined): void {
  const old = asCompound(holder)?.entries.get(key);
  if (old) put(holder, key, change(old));
}

/** Replaces each element of a list. Undefined removes it. */
export function updateEach(holder: Tag | undefined, key: string, change: (old: Tag) => Tag | undefined): void {
  update(holder, key, (old) =>
    old.type === 'list' ? { ...old, items: old.items.flatMap((item) => change(item) ?? []) } : old,
  );
}

export function rename(holder: Tag | undefined, names: Record<string, string>): void {
  for (const [old, now] of Object.entries(names)) {
    const value = take(holder, old);
    if (value) put(holder, now, value);
  }
}
