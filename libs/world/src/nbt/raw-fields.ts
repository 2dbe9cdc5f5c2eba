// Finds its way in binary NBT without parsing it. All of it throws a RangeError if the NBT is damaged.

export const [END, BYTE_ARRAY, STRING, LIST, COMPOUND, INT_ARRAY, LONG_ARRAY] = [0, 7, 8, 9, 10, 11, 12];
/** The sizes of the numbers, by their type. */
const SIZES = [0, 1, 2, 4, 8, 4, 8];
/** The game's own limit. */
const MAX_DEPTH = 512;

function damaged(): never {
  throw new RangeError('The NBT is damaged');
}

// Buffer's own readers check their arguments, which takes longer than the reading.
const byteAt = (bytes: Buffer, at: number): number => bytes[at] ?? damaged();
const shortAt = (bytes: Buffer, at: number): number => (byteAt(bytes, at) << 8) | byteAt(bytes, at + 1);
const intAt = (bytes: Buffer, at: number): number => shortAt(bytes, at) * 65_536 + shortAt(bytes, at + 2);

/** Where a value that starts at `at` ends. */
function endOf(bytes: Buffer, type: number, at: number, depth: number): number {
  if (type < BYTE_ARRAY) return at + (SIZES[type] ?? 0);
  if (type === STRING) return at + 2 + shortAt(bytes, at);
  if (type === BYTE_ARRAY) return at + 4 + intAt(bytes, at);
  if (type === INT_ARRAY) return at + 4 + 4 * intAt(bytes, at);
  if (type === LONG_ARRAY) return at + 4 + 8 * intAt(bytes, at);
  if (type > LONG_ARRAY || depth > MAX_DEPTH) damaged();
  if (type === LIST) {
    const inner = byteAt(bytes, at);
    const length = intAt(bytes, at + 1);
    at += 5;
    if (inner === END && length > 0) damaged();
    if (inner < BYTE_ARRAY) return at + length * (SIZES[inner] ?? 0);
    for (let index = 0; index < length; index++) at = endOf(bytes, inner, at, depth + 1);
    return at;
  }
  for (let inner = byteAt(bytes, at); inner !== END; inner = byteAt(bytes, at))
    at = endOf(bytes, inner, at + 3 + shortAt(bytes, at + 1), depth + 1);
  return at + 1;
}

/** Its type and name are at `start`, and its value runs from `value` to `end`. */
export interface Field {
  bytes: Buffer;
  type: number;
  start: number;
  value: number;
  end: number;
}

/** For a name in ASCII. It makes no string. */
export function isNamed({ bytes, start, value }: Field, name: string): boolean {
  if (value - start - 3 !== name.length) return false;
  for (let index = 0; index < name.length; index++)
    if (bytes[start + 3 + index] !== name.charCodeAt(index)) return false;
  return true;
}

export function named(fields: Field[], name: string): Field | undefined {
  for (const field of fields) if (isNamed(field, name)) return field;
  return undefined;
}

/**
 * Adds those of the compound whose first field is at `at`, without empty lists, and returns where it ends. It stops
 * after `last`.
 */
function addFields(fields: Field[], bytes: Buffer, at: number, last?: string): number {
  for (let type = byteAt(bytes, at); type !== END; type = byteAt(bytes, at)) {
    const value = at + 3 + shortAt(bytes, at + 1);
    const field = { bytes, type, start: at, value, end: endOf(bytes, type, value, 1) };
    if (type !== LIST || field.end > value + 5) fields.push(field);
    at = field.end;
    if (last !== undefined && isNamed(field, last)) break;
  }
  return at + 1;
}

export function rootFields(bytes: Buffer, last?: string): Field[] {
  if (bytes[0] !== COMPOUND) damaged();
  const fields: Field[] = [];
  addFields(fields, bytes, 3 + shortAt(bytes, 1), last);
  return fields;
}

export function fieldsIn(compound: Field | undefined): Field[] {
  const fields: Field[] = [];
  if (compound?.type === COMPOUND) addFields(fields, compound.bytes, compound.value);
  return fields;
}

/** Of a list of compounds, the fields of each. An item of another type stands as one field whose name is empty. */
export function itemsIn(list: Field | undefined): Field[][] {
  if (list?.type !== LIST) return [];
  const { bytes } = list;
  const type = byteAt(bytes, list.value);
  const items: Field[][] = [];
  for (let at = list.value + 5; at < list.end;) {
    const fields: Field[] = [];
    const end = type === COMPOUND ? addFields(fields, bytes, at) : endOf(bytes, type, at, 1);
    items.push(type === COMPOUND ? fields : [{ bytes, type, start: at - 3, value: at, end }]);
    at = end;
  }
  return items;
}

export const textOf = (field: Field | undefined): string | undefined =>
  field?.type === STRING ? field.bytes.toString('utf8', field.value + 2, field.end) : undefined;

export function haveSameValue(a: Field, b: Field): boolean {
  if (a.end - a.value !== b.end - b.value) return false;
  for (let index = a.end - a.value - 1; index >= 0; index--)
    if (a.bytes[a.value + index] !== b.bytes[b.value + index]) return false;
  return true;
}
