import type { Argument } from '../dispatcher/argument.ts';
import { NbtPath } from '../nbt/nbt-path.ts';
import { readCompound, readTag } from '../nbt/snbt-parser.ts';
import { constant } from './primitives.ts';

export const nbtCompound = constant('nbt', 'minecraft:nbt_compound_tag', readCompound);
export const nbtTag = constant('value', 'minecraft:nbt_tag', readTag);

export function nbtPath(name: string): Argument<NbtPath> {
  return constant(name, 'minecraft:nbt_path', (reader, version) => new NbtPath(reader, version));
}
