import type { CompoundTag } from '@lodewright/minecraft';
import { parseNbt, toTag } from './binary-nbt.ts';

const [END, BYTE_ARRAY, STRING, LIST, COMPOUND, INT_ARRAY, LONG_ARRAY] = [0, 7, 8, 9, 10, 11, 12];
/** The sizes of the numbers, by their type. */
const SIZES = [0, 1, 2, 4, 8, 4, 8];
/** The game's own limit. */
const MAX_DEPTH = 512;
const [OPENING, CLOSING] = [Buffer.of(COMPOUND, 0, 0), Buffer.of(END)];

/** Where a value that starts at `at` ends. Reading past the bytes throws a RangeError. */
function endOf(bytes: Buffer, type: number, at: number, depth: number): number {
  if (type < BYTE_ARRAY) return at + (SIZES[type] ?? 0);
  if (type === STRING) return at + 2 + bytes.readUInt16BE(at);
  if (type === BYTE_ARRAY) return at + 4 + bytes.readUInt32BE(at);
  if (type === INT_ARRAY) return at + 4 + 4 * bytes.readUInt32BE(at);
  if (type === LONG_ARRAY) return at + 4 + 8 * bytes.readUInt32BE(at);
  if (type > LONG_ARRAY || depth > MAX_DEPTH) throw new RangeError('The NBT is damaged');
  if (type === LIST) {
    const [inner, length] = [bytes.readUInt8(at), bytes.readUInt32BE(at + 1)];
    at += 5;
    if (inner === END && length > 0) throw new RangeError('The NBT is damaged');
    if (inner < BYTE_ARRAY) return at + length * (SIZES[inner] ?? 0);
    for (let index = 0; index < length; index++) at = endOf(bytes, inner, at, depth + 1);
    return at;
  }
  for (let inner = bytes.readUInt8(at); inner !== END; inner = bytes.readUInt8(at))
    at = endOf(bytes, inner, at + 3 + bytes.readUInt16BE(at + 1), depth + 1);
  return at + 1;
}

/**
 * Some fields of binary NBT's root, without those that are empty lists. The rest is only stepped over, which for a
 * chunk is a hundred times quicker than parsing it. Throws a RangeError if the NBT is damaged.
 */
export async function pickFields(bytes: Buffer, names: readonly string[]): Promise<CompoundTag> {
  if (bytes[0] !== COMPOUND) throw new RangeError('The NBT is damaged');
  const picked: Buffer[] = [];
  for (let at = 3 + bytes.readUInt16BE(1), type = bytes.readUInt8(at); type !== END; type = bytes.readUInt8(at)) {
    const value = at + 3 + bytes.readUInt16BE(at + 1);
    const end = endOf(bytes, type, value, 1);
    const isEmpty = type === LIST && end === value + 5;
    if (!isEmpty && names.includes(bytes.toString('latin1', at + 3, value))) picked.push(bytes.subarray(at, end));
    at = end;
  }
  if (picked.length === 0) return { type: 'compound', entries: new Map() };
  return toTag(await parseNbt(Buffer.concat([OPENING, ...picked, CLOSING]))) as CompoundTag;
}
