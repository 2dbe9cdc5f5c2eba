import type { IndexedBlock } from 'minecraft-data';
import { blockTagsOf } from '../blocks/block-tags.ts';
import type { Argument } from '../dispatcher/argument.ts';
import { isExperimental } from '../game/experiments.ts';
import { fullId, own, shortId, type Version } from '../game/version.ts';
import { readCompound } from '../nbt/snbt-parser.ts';
import { type Compound, matches } from '../nbt/tag.ts';
import type { Reader } from '../syntax/reader.ts';
import { propertiesOf, propertyValues, stateWith } from '../world/block-states.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { constant } from './primitives.ts';

export interface BlockInput {
  state: number;
  data?: Compound;
}

export type BlockTest = (dimension: Dimension, at: Position) => boolean;

function readBlock(
  reader: Reader,
  version: Version,
): { block: IndexedBlock; properties: Map<string, string>; data?: Compound } {
  const start = reader.cursor;
  if (reader.peek() === '#') throw reader.error('argument.block.tag.disallowed');
  const id = reader.id();
  const block = own(version.data.blocksByName, shortId(id));
  if (!block || isExperimental(block.name, version)) throw reader.errorAt(start, 'argument.block.id.invalid', id);
  const properties = reader.accept('[') ? readProperties(reader, block) : new Map<string, string>();
  return { block, properties, data: reader.peek() === '{' ? readCompound(reader, version) : undefined };
}

function readProperties(reader: Reader, block: IndexedBlock): Map<string, string> {
  const id = fullId(block.name);
  const properties = new Map<string, string>();
  while (!reader.skipSpace().done && reader.peek() !== ']') {
    const start = reader.cursor;
    const name = reader.string();
    const allowed = propertyValues(block).get(name);
    if (!allowed) throw reader.errorAt(start, 'argument.block.property.unknown', id, name);
    if (properties.has(name)) throw reader.errorAt(start, 'argument.block.property.duplicate', name, id);
    if (!reader.skipSpace().accept('=')) throw reader.error('argument.block.property.novalue', name, id);
    const valueStart = reader.skipSpace().cursor;
    const value = reader.string();
    if (!allowed.includes(value)) throw reader.errorAt(valueStart, 'argument.block.property.invalid', id, value, name);
    properties.set(name, value);
    if (!reader.skipSpace().accept(',')) break;
  }
  if (!reader.accept(']')) throw reader.error('argument.block.property.unclosed');
  return properties;
}

export const blockState = constant('block', 'minecraft:block_state', (reader, version): BlockInput => {
  const { block, properties, data } = readBlock(reader, version);
  return { state: stateWith(block, properties), data };
});

/** After a tag any state may be named. A block that lacks it does not match. */
function readTagTest(reader: Reader, version: Version): BlockTest {
  const start = reader.cursor;
  reader.expect('#');
  const id = reader.id();
  const tagged = blockTagsOf(version).get(shortId(id));
  if (!tagged) throw reader.errorAt(start, 'arguments.block.tag.unknown', id);
  const wanted = new Map<string, string>();
  if (reader.accept('[')) {
    do {
      const name = reader.skipSpace().string();
      reader.skipSpace().expect('=');
      wanted.set(name, reader.skipSpace().string());
    } while (reader.skipSpace().accept(','));
    if (!reader.accept(']')) throw reader.error('argument.block.property.unclosed');
  }
  const data = reader.peek() === '{' ? readCompound(reader, version) : undefined;
  return (dimension, at) => {
    const traits = dimension.traits(at);
    return (
      tagged.has(traits.name) &&
      [...wanted].every(([name, value]) => traits.properties[name] === value) &&
      (!data || matches(data, dimension.blockEntity(at)))
    );
  };
}

export function blockPredicate(name: string): Argument<BlockTest> {
  return constant(name, 'minecraft:block_predicate', (reader, version): BlockTest => {
    if (reader.peek() === '#') return readTagTest(reader, version);
    const { block, properties, data } = readBlock(reader, version);
    return (dimension, at) =>
      dimension.block(at) === block &&
      [...properties].every(([property, value]) => propertiesOf(block, dimension.state(at)).get(property) === value) &&
      (!data || matches(data, dimension.blockEntity(at)));
  });
}
