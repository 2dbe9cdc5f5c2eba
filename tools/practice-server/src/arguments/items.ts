import { isDeepStrictEqual } from 'node:util';
import { isExperimental } from '../game/experiments.ts';
import { own, shortId, type Version } from '../game/version.ts';
import { componentNames, normalizedComponent } from '../items/item-components.ts';
import type { ItemStack } from '../items/item-stack.ts';
import { readCompound, readTag } from '../nbt/snbt-parser.ts';
import { child, compound, type Compound, int, matches } from '../nbt/tag.ts';
import type { Reader } from '../syntax/reader.ts';
import { constant } from './primitives.ts';

function readName(reader: Reader, version: Version): string {
  const start = reader.cursor;
  const id = reader.id();
  if (!own(version.data.itemsByName, shortId(id)) || isExperimental(shortId(id), version))
    throw reader.errorAt(start, 'argument.item.id.invalid', id);
  return shortId(id);
}

/** `{NBT}` until 1.20.4, then `[component=value]`. */
function readData(reader: Reader, version: Version): Compound {
  if (!version.atLeast('1.20.5')) return reader.peek() === '{' ? readCompound(reader, version) : compound();
  const data = compound();
  if (!reader.accept('[')) return data;
  while (!reader.skipSpace().done && reader.peek() !== ']') {
    const removed = version.atLeast('1.21') && reader.accept('!');
    const start = reader.cursor;
    const id = reader.id();
    if (!componentNames(version).includes(shortId(id)))
      throw reader.errorAt(start, 'arguments.item.component.unknown', id);
    if (data.value.has(id)) throw reader.error('arguments.item.component.repeated', id);
    if (removed) {
      data.value.set(`!${id}`, compound());
    } else {
      reader.skipSpace().expect('=');
      const valueStart = reader.skipSpace().cursor;
      const value = readTag(reader, version);
      try {
        data.value.set(id, normalizedComponent(shortId(id), value, version));
      } catch (error) {
        throw reader.errorAt(valueStart, 'arguments.item.component.malformed', id, (error as Error).message);
      }
    }
    if (!reader.skipSpace().accept(',')) break;
  }
  reader.expect(']');
  return data;
}

export const itemStack = constant('item', 'minecraft:item_stack', (reader, version): ItemStack => {
  const name = readName(reader, version);
  const data = readData(reader, version);
  const wears = version.data.itemsByName[name]?.maxDurability;
  if (wears && !version.atLeast('1.20.5') && !data.value.has('Damage')) data.value.set('Damage', int(0));
  return { name, count: 1, data };
});

export const itemPredicate = constant('item', 'minecraft:item_predicate', (reader, version) => {
  const modern = version.atLeast('1.20.5');
  const name = modern && reader.accept('*') ? undefined : readName(reader, version);
  const data = readData(reader, version);
  return (stack: ItemStack): boolean =>
    (name === undefined || stack.name === name) &&
    (modern
      ? [...data.value].every(([id, value]) => isDeepStrictEqual(value, child(stack.data, id)))
      : matches(data, stack.data));
});
