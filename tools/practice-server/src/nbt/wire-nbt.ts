import { compound, list, long, type Tag } from './tag.ts';

/** A tag in the shape that prismarine-nbt reads and writes. */
export interface WireTag {
  type: string;
  name?: string;
  value?: unknown;
}

export function toWire(tag: Tag): WireTag {
  return { type: tag.type, name: '', value: wireValue(tag) };
}

function wireValue(tag: Tag): unknown {
  switch (tag.type) {
    case 'long':
      return [Number(tag.value >> 32n), Number(BigInt.asIntN(32, tag.value))];
    case 'compound':
      return Object.fromEntries([...tag.value].map(([key, value]) => [key, toWire(value)]));
    case 'list': {
      // Binary lists hold one type, so the game wraps what is not a compound in a mixed list under an empty key.
      const mixed = tag.value.some((element) => element.type !== tag.value[0]?.type);
      const elements = tag.value.map((element) =>
        mixed && element.type !== 'compound' ? compound({ '': element }) : element,
      );
      return { type: elements[0]?.type ?? 'end', value: elements.map(wireValue) };
    }
    case 'byteArray':
    case 'intArray':
    case 'longArray':
      return tag.value.map(wireValue);
    default:
      return tag.value;
  }
}

export function fromWire({ type, value }: WireTag): Tag {
  if (type === 'compound') {
    const entries = Object.entries(value as Record<string, WireTag>);
    return { type, value: new Map(entries.map(([key, part]) => [key, fromWire(part)])) };
  }
  if (type === 'list') {
    const elements = value as { type: string; value: unknown[] };
    return list(elements.value.map((element) => fromWire({ type: elements.type, value: element })));
  }
  if (type === 'byteArray' || type === 'intArray' || type === 'longArray') {
    return { type, value: (value as unknown[]).map((part) => fromWire({ type: type.slice(0, -5), value: part })) };
  }
  if (type !== 'long') return { type, value } as Tag;
  const [high, low] = value as [number, number];
  return long((BigInt(high) << 32n) | BigInt(low >>> 0));
}
