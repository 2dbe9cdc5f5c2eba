import { type Field, LONG_ARRAY } from '../nbt/raw-fields.ts';

const NO_LONGS = new DataView(new ArrayBuffer(0));

/** A section's blocks or biomes. Its indices into the palette are read where they lie in the chunk's bytes. */
export class Paletted<Entry> {
  private readonly view: DataView = NO_LONGS;
  private readonly bits: number = 0;
  /** The bits at the end of each long that are not used. */
  private readonly spare: number = 0;
  private readonly perLong: number = 1;

  /** Throws a RangeError unless the longs hold `count` indices. */
  constructor(
    readonly palette: Entry[],
    longs: Field | undefined,
    minBits: number,
    private readonly count: number,
  ) {
    if (palette.length <= 1) return;
    this.bits = Math.max(minBits, 32 - Math.clz32(palette.length - 1));
    if (longs?.type !== LONG_ARRAY || this.bits > 16) throw new RangeError('A section has no indices');
    const length = (longs.end - longs.value - 4) / 8;
    this.view = new DataView(longs.bytes.buffer, longs.bytes.byteOffset + longs.value + 4, length * 8);
    this.perLong = Math.floor(64 / this.bits);
    // Before 1.16 an index could span two longs.
    const isPadded = length === Math.ceil(count / this.perLong);
    if (!isPadded && length * 64 !== count * this.bits) throw new RangeError('A section has the wrong size');
    this.spare = isPadded ? 64 % this.bits : 0;
  }

  at(index: number): Entry | undefined {
    const { bits, spare, view } = this;
    if (bits === 0) return this.palette[0];
    const bit = index * bits + (spare === 0 ? 0 : ((index / this.perLong) | 0) * spare);
    const word = bit >> 5;
    const shift = bit & 31;
    // A long has its low half last.
    const low = view.getInt32((word ^ 1) << 2) >>> shift;
    const high = shift + bits > 32 ? view.getInt32(((word + 1) ^ 1) << 2) << (32 - shift) : 0;
    return this.palette[(low | high) & ((1 << bits) - 1)];
  }

  /** The last index whose entry is wanted, or -1. It steps over each long that repeats one in which nothing is. */
  findLast(wants: (entry: Entry | undefined) => boolean): number {
    const { view, perLong } = this;
    if (!this.palette.some(wants)) return -1;
    const isAligned = this.bits > 0 && this.bits * perLong + this.spare === 64;
    for (let index = this.count - 1; index >= 0; index--) {
      if (wants(this.at(index))) return index;
      if (!isAligned || index % perLong !== 0 || index + perLong > this.count) continue;
      let at = (index / perLong) * 8;
      while (at > 0 && view.getInt32(at - 8) === view.getInt32(at) && view.getInt32(at - 4) === view.getInt32(at + 4))
        at -= 8;
      index = (at / 8) * perLong;
    }
    return -1;
  }
}
