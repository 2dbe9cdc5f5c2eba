import { type ArrayTag, type ArrayType, BlueprintError, type NumberTag, type Tag } from '@lodewright/minecraft';

// For files that strangers made. prismarine-nbt has no limit on depth or memory, and takes Java's strings for UTF-8.

/** By the number that stands before a tag. */
export const TAG_TYPES = [
  ...['end', 'byte', 'short', 'int', 'long', 'float', 'double'],
  ...['byteArray', 'string', 'list', 'compound', 'intArray', 'longArray'],
];
export const WIDTHS: Record<string, number> = { byte: 1, short: 2, int: 4, long: 8, float: 4, double: 8 };

/** The game allows 512, and a shulker box in a chest needs under 20. */
const MAX_DEPTH = 128;
/** About 60 bytes of memory each. */
const MAX_WEIGHT = 2_000_000;
const COMPOUND_WEIGHT = 4;
const MAX_LISTED = 256;

/** An array as the file has it. Its `items` are listed only if they are few, and otherwise it is `cut`. */
interface PackedArray extends ArrayTag {
  bytes: Buffer;
}

export const packedArray = (type: ArrayType, bytes: Buffer): PackedArray => ({ type, items: [], cut: true, bytes });

export function bytesOf(tag: Tag | undefined): Buffer {
  if (!tag || !('items' in tag) || tag.type === 'list') return Buffer.alloc(0);
  return 'bytes' in tag ? (tag as PackedArray).bytes : Buffer.concat(tag.items.map(encodeNumber));
}

const CODECS = {
  byte: 'Int8',
  short: 'Int16BE',
  int: 'Int32BE',
  float: 'FloatBE',
  double: 'DoubleBE',
} as const;

export function encodeNumber(tag: NumberTag): Buffer {
  const bytes = Buffer.alloc(WIDTHS[tag.type] ?? 0);
  if (tag.type === 'long') bytes.writeBigInt64BE(tag.value);
  else bytes[`write${CODECS[tag.type]}`](tag.value);
  return bytes;
}

/** Throws a RangeError if it is cut off or is no NBT, and a BlueprintError if it is past a limit. */
export function readBoundedNbt(bytes: Buffer): Tag {
  if (TAG_TYPES[bytes[0] ?? 0] !== 'compound') throw new RangeError('It does not start with a compound');
  const start = 3 + bytes.readUInt16BE(1);
  // The first pass keeps nothing, so that a refusal costs no memory.
  new Reader(bytes, start).skip('compound', 0);
  return new Reader(bytes, start).read('compound');
}

class Reader {
  private weight = 0;

  constructor(
    private readonly bytes: Buffer,
    private at: number,
  ) {}

  skip(type: string, depth: number): void {
    if (depth > MAX_DEPTH) throw new BlueprintError(`its data is nested over ${MAX_DEPTH} deep`);
    this.weigh(type === 'compound' ? COMPOUND_WEIGHT : 1);
    if (type === 'string') this.advance(this.bytes.readUInt16BE(this.advance(2)));
    else if (type === 'list') {
      const [inner, length] = [this.type(), this.length()];
      for (let index = 0; index < length; index++) this.skip(inner, depth + 1);
    } else if (type === 'compound') {
      for (let inner; (inner = this.type()) !== 'end'; this.skip(inner, depth + 1))
        this.advance(this.bytes.readUInt16BE(this.advance(2)));
    } else if (type.endsWith('Array')) {
      const length = this.length();
      this.weigh(length <= MAX_LISTED ? length : COMPOUND_WEIGHT);
      this.advance(length * (WIDTHS[type.slice(0, -5)] ?? 0));
    } else this.advance(WIDTHS[type] ?? Infinity);
  }

  read(type: string): Tag {
    if (type === 'string') return { type, value: this.string() };
    if (type === 'compound') {
      const entries = new Map<string, Tag>();
      for (let inner; (inner = this.type()) !== 'end';) entries.set(this.string(), this.read(inner));
      return { type, entries };
    }
    if (type === 'list') {
      const inner = this.type();
      // From 1.21.5 a list of mixed types is stored with each odd element under an empty key.
      const unwrap = (tag: Tag): Tag =>
        (tag.type === 'compound' && tag.entries.size === 1 && tag.entries.get('')) || tag;
      return { type, items: Array.from({ length: this.length() }, () => unwrap(this.read(inner))) };
    }
    if (!type.endsWith('Array')) return this.number(type);
    const [inner, length] = [type.slice(0, -5), this.length()];
    if (length <= MAX_LISTED)
      return { type: type as ArrayType, items: Array.from({ length }, () => this.number(inner)) };
    return packedArray(type as ArrayType, this.bytes.subarray(this.advance(length * (WIDTHS[inner] ?? 0)), this.at));
  }

  private number(type: string): NumberTag {
    const at = this.advance(WIDTHS[type] ?? 0);
    if (type === 'long') return { type, value: this.bytes.readBigInt64BE(at) };
    const small = type as keyof typeof CODECS;
    return { type: small, value: this.bytes[`read${CODECS[small]}`](at) };
  }

  /** Java writes a NUL as two bytes, and each half of an emoji as three. Other programs write plain UTF-8. */
  private string(): string {
    const start = this.advance(this.bytes.readUInt16BE(this.advance(2)));
    const text = this.bytes.toString('utf8', start, this.at);
    if (!text.includes('\uFFFD')) return text;
    const raw = this.bytes.subarray(start, this.at);
    let decoded = '';
    for (let index = 0; index < raw.length;) {
      const first = raw[index++] ?? 0;
      const more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0 ? 1 : 0;
      let code = more === 0 ? first : first & (0x3f >> more);
      for (let count = 0; count < more; count++) code = (code << 6) | ((raw[index++] ?? 0) & 0x3f);
      decoded += String.fromCodePoint(Math.min(code, 0x10ffff));
    }
    return decoded;
  }

  private type(): string {
    const type = TAG_TYPES[this.bytes[this.advance(1)] ?? 0];
    if (!type) throw new RangeError('A tag is of no known type');
    return type;
  }

  private length(): number {
    return Math.max(0, this.bytes.readInt32BE(this.advance(4)));
  }

  private weigh(weight: number): void {
    if ((this.weight += weight) > MAX_WEIGHT)
      throw new BlueprintError('it holds more data than is read at once (2,000,000 values): save it in parts');
  }

  /** Returns where it was. */
  private advance(count: number): number {
    if (this.at + count > this.bytes.length) throw new RangeError('It is cut off');
    return (this.at += count) - count;
  }
}
