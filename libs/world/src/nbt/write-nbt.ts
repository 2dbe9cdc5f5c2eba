import type { CompoundTag, Tag } from '@lodewright/minecraft';
import { bytesOf, encodeNumber, TAG_TYPES, WIDTHS } from './bounded-nbt.ts';
import { compound, int } from './tags.ts';

/** As Java's `writeUTF`. */
function encodeString(text: string): Buffer {
  const bytes = [0, 0];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0 && code < 0x80) bytes.push(code);
    else if (code < 0x800) bytes.push(0xc0 | (code >> 6), 0x80 | (code & 0x3f));
    else bytes.push(0xe0 | (code >> 12), 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f));
  }
  const encoded = Buffer.from(bytes);
  encoded.writeUInt16BE(bytes.length - 2);
  return encoded;
}

/** Uncompressed, under a root with no name. */
export function writeNbt(root: CompoundTag): Buffer {
  const parts: Buffer[] = [];
  const typeOf = (type: string): Buffer => Buffer.of(TAG_TYPES.indexOf(type));
  const write = (tag: Tag): void => {
    if (tag.type === 'string') parts.push(encodeString(tag.value));
    else if ('value' in tag) parts.push(encodeNumber(tag));
    else if (tag.type === 'compound') {
      for (const [key, value] of tag.entries) writeNamed(key, value);
      parts.push(typeOf('end'));
    } else if (tag.type === 'list') {
      const isMixed = new Set(tag.items.map(({ type }) => type)).size > 1;
      const items = tag.items.map((item) => (isMixed && item.type !== 'compound' ? compound({ '': item }) : item));
      parts.push(typeOf(items[0]?.type ?? 'end'));
      [int(items.length), ...items].forEach(write);
    } else {
      const bytes = bytesOf(tag);
      write(int(bytes.length / (WIDTHS[tag.type.slice(0, -5)] ?? 1)));
      parts.push(bytes);
    }
  };
  const writeNamed = (name: string, tag: Tag): void => {
    parts.push(typeOf(tag.type), encodeString(name));
    write(tag);
  };
  writeNamed('', root);
  return Buffer.concat(parts);
}
