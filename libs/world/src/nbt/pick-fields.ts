import type { CompoundTag } from '@lodewright/minecraft';
import { parseNbt, toTag } from './binary-nbt.ts';
import {
  COMPOUND,
  END,
  type Field,
  fieldsIn,
  isNamed,
  itemsIn,
  LIST,
  named,
  rootFields,
  textOf,
} from './raw-fields.ts';

const [OPENING, CLOSING] = [Buffer.of(COMPOUND, 0, 0), Buffer.of(END)];

const isAmong = (field: Field, names: readonly string[]): boolean => names.some((name) => isNamed(field, name));

async function parseFields(bytes: Buffer, fields: Field[], names: readonly string[]): Promise<CompoundTag> {
  const picked = fields.flatMap((field) => (isAmong(field, names) ? bytes.subarray(field.start, field.end) : []));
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
    named(depth === 0 ? root : fieldsIn(from), name);
  const list = paths
    .map((path) => path.reduce(step, undefined))
    .find((field) => field?.type === LIST && bytes[field.value] === COMPOUND);
  return itemsIn(list).map((fields) => ({
    id: textOf(named(fields, 'id')) ?? '',
    hasAny: (names) => fields.some((field) => isAmong(field, names)),
    pick: (names) => parseFields(bytes, fields, names),
  }));
}
