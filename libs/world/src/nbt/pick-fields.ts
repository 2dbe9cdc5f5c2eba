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

interface Field {
  name: string;
  type: number;
  start: number;
  value: number;
  end: number;
}

/** Of the compound whose first field is at `at`, without those that are empty lists. It stops after `last`. */
function fieldsAt(bytes: Buffer, at: number, last?: string): { fields: Field[]; end: number } {
  const fields: Field[] = [];
  for (let type = bytes.readUInt8(at); type !== END; type = bytes.readUInt8(at)) {
    const value = at + 3 + bytes.readUInt16BE(at + 1);
    const end = endOf(bytes, type, value, 1);
    const name = bytes.toString('latin1', at + 3, value);
    if (type !== LIST || end > value + 5) fields.push({ name, type, start: at, value, end });
    at = end;
    if (name === last) break;
  }
  return { fields, end: at + 1 };
}

function rootFields(bytes: Buffer, last?: string): Field[] {
  if (bytes[0] !== COMPOUND) throw new RangeError('The NBT is damaged');
  return fieldsAt(bytes, 3 + bytes.readUInt16BE(1), last).fields;
}

async function parseFields(bytes: Buffer, fields: Field[], names: readonly string[]): Promise<CompoundTag> {
  const picked = fields.flatMap(({ name, start, end }) => (names.includes(name) ? bytes.subarray(start, end) : []));
  return toTag(await parseNbt(Buffer.concat([OPENING, ...picked, CLOSING]))) as CompoundTag;
}

/**
 * Some fields of binary NBT's root, without those that are empty lists. The rest is only stepped over, which is far
 * quicker than parsing it. Throws a RangeError if the NBT is damaged.
 */
export async function pickFields(bytes: Buffer, names: readonly string[]): Promise<CompoundTag> {
  return parseFields(bytes, rootFields(bytes), names);
}

/** A compound in a list, which is not parsed until it is asked for. */
export interface Element {
  id: string;
  hasAny(names: readonly string[]): boolean;
  pick(names: readonly string[]): Promise<CompoundTag>;
}

/** Of the first of these paths that leads to a list of compounds. Throws a RangeError if the NBT is damaged. */
export function elementsAt(bytes: Buffer, paths: readonly (readonly string[])[]): Element[] {
  // The game writes a chunk's block entities before its blocks, which so need not even be stepped over.
  const root = rootFields(bytes, paths[0]?.[0]);
  const step = (from: Field | undefined, name: string, depth: number): Field | undefined =>
    (depth === 0 ? root : from?.type === COMPOUND ? fieldsAt(bytes, from.value).fields : []).find(
      (field) => field.name === name,
    );
  const list = paths
    .map((path) => path.reduce(step, undefined))
    .find((field) => field?.type === LIST && bytes[field.value] === COMPOUND);
  const elements: Element[] = [];
  for (let at = (list?.value ?? 0) + 5; list && at < list.end;) {
    const { fields, end } = fieldsAt(bytes, at);
    const id = fields.find(({ name, type }) => name === 'id' && type === STRING);
    elements.push({
      id: id ? bytes.toString('utf8', id.value + 2, id.end) : '',
      hasAny: (names) => fields.some(({ name }) => names.includes(name)),
      pick: (names) => parseFields(bytes, fields, names),
    });
    at = end;
  }
  return elements;
}
