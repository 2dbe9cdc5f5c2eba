export type SmallNumberType = 'byte' | 'short' | 'int' | 'float' | 'double';
export type ArrayType = 'byteArray' | 'intArray' | 'longArray';

export type NumberTag = { type: SmallNumberType; value: number } | { type: 'long'; value: bigint };

/** `cut` marks a container that the server shortened with `<...>`: it holds more than is here. */
export interface ListTag {
  type: 'list';
  items: Tag[];
  cut?: true;
}

export interface ArrayTag {
  type: ArrayType;
  items: NumberTag[];
  cut?: true;
}

export interface CompoundTag {
  type: 'compound';
  /** A map, because keys come from the world and may be `__proto__`. */
  entries: Map<string, Tag>;
  cut?: true;
}

export type Tag = NumberTag | { type: 'string'; value: string } | ListTag | ArrayTag | CompoundTag;

export type PlainValue = string | number | PlainValue[] | { [key: string]: PlainValue };

/** Follows keys and list indexes; undefined if any step is missing. */
export function tagAt(tag: Tag | undefined, ...path: (string | number)[]): Tag | undefined {
  let current = tag;
  for (const step of path) {
    if (typeof step === 'number') current = itemsOf(current)[step];
    else current = current?.type === 'compound' ? current.entries.get(step) : undefined;
  }
  return current;
}

export function numberOf(tag: Tag | undefined): number | undefined {
  return tag && 'value' in tag && tag.type !== 'string' ? Number(tag.value) : undefined;
}

export function stringOf(tag: Tag | undefined): string | undefined {
  return tag?.type === 'string' ? tag.value : undefined;
}

export function itemsOf(tag: Tag | undefined): readonly Tag[] {
  return tag && 'items' in tag ? tag.items : [];
}

/** Drops the types. A long that a JavaScript number cannot hold becomes its digits. */
export function toPlainValue(tag: Tag): PlainValue {
  if (tag.type === 'compound') {
    return Object.fromEntries([...tag.entries].map(([key, value]) => [key, toPlainValue(value)]));
  }
  if ('items' in tag) return tag.items.map(toPlainValue);
  if (tag.type === 'long') return Number.isSafeInteger(Number(tag.value)) ? Number(tag.value) : String(tag.value);
  return tag.value;
}
