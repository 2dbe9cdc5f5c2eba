import { parseSnbt, SnbtError } from '../snbt/parse.ts';
import { printSnbt } from '../snbt/print.ts';
import type { CompoundTag } from '../snbt/tag.ts';

export interface BlockState {
  /** With its namespace. */
  id: string;
  /** Those that were given. The rest are the block's defaults. */
  properties: Readonly<Record<string, string>>;
  /** Its block entity. */
  data?: CompoundTag;
}

/** What is wrong with a block or a blueprint. Its message quotes nothing of a file's content. */
export class BlueprintError extends Error {
  override readonly name = 'BlueprintError';
}

export const AIR: BlockState = { id: 'minecraft:air', properties: {} };

export const isAir = ({ id }: BlockState): boolean => /^minecraft:(cave_|void_)?air$/.test(id);

const BLOCK = /^((?:[\w.-]+:)?[\w./-]+)(?:\[([^\]]*)\])?(\{.*)?$/s;
const PROPERTY = /^\s*(\w+)\s*=\s*(["']?)(\w+)\2\s*$/;

/** Reads `oak_stairs[facing=east]` or `chest{Items:[]}`. Throws a BlueprintError. */
export function parseBlockState(text: string): BlockState {
  const [, id, list = '', snbt] = BLOCK.exec(text.trim()) ?? [];
  if (!id) throw new BlueprintError('expected a block such as "stone" or "oak_stairs[facing=east]"');
  const pairs = list
    .toLowerCase()
    .split(',')
    .filter((pair) => pair.trim() !== '')
    .map((pair): [string, string] => {
      const [, name, , value] = PROPERTY.exec(pair) ?? [];
      if (!name || !value) throw new BlueprintError('expected states such as [facing=east,half=top]');
      return [name, value];
    });
  const properties = Object.fromEntries(pairs);
  if (Object.keys(properties).length < pairs.length) throw new BlueprintError('a state is given twice');
  const state = { id: (id.includes(':') ? id : `minecraft:${id}`).toLowerCase(), properties };
  return snbt ? { ...state, data: parseData(snbt) } : state;
}

function parseData(snbt: string): CompoundTag {
  try {
    return parseSnbt(snbt) as CompoundTag;
  } catch (error) {
    if (error instanceof SnbtError) throw new BlueprintError(`its data is not valid NBT (${error.message})`);
    throw error;
  }
}

/** As a command takes it. Equal states print alike. */
export function printBlockState({ id, properties, data }: BlockState): string {
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${value}`);
  return id + (pairs.length > 0 ? `[${pairs.sort().join(',')}]` : '') + (data ? printSnbt(data) : '');
}
