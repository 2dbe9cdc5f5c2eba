import { readCoordinates, readData, readDataHolder, readId, readItem, readSlots } from './arguments.ts';
import type { CommandReader } from './command-reader.ts';
import { readNbtPath, tagAlong } from './nbt-path.ts';
import { readEntity } from './selector.ts';

// The commands that can bring in content from somewhere other than their own text.

/** The game reads only numbers from these fields of an entity, whatever is copied there. */
const NUMERIC_FIELDS = new Set<unknown>(['Health', 'Motion', 'Owner', 'Pos', 'Rotation']);

export function readDataCommand(reader: CommandReader): void {
  const action = reader.word();
  const holder = readDataHolder(reader, action === 'merge' || action === 'modify');
  const destination = holder === 'storage' ? 'storage' : 'world';
  if (action === 'merge') return readData(reader, destination);
  const path = readNbtPath(reader);
  if (action === 'get' || action === 'remove' || reader.atEnd) return;
  if (action !== 'modify') reader.fail('expected get, merge, modify or remove');

  if (reader.word() === 'insert') reader.word();
  if (reader.acceptWord('value')) {
    reader.uses.push({ kind: 'data', tag: tagAlong(path, reader.snbt()), destination });
    return reader.endArgument();
  }
  if (reader.acceptWord('compute')) {
    // Whatever it is worked out from, it writes one number.
    reader.uses.push({ kind: 'data', tag: tagAlong(path, { type: 'int', value: 1 }), destination });
  } else if (holder === 'entity' && path.length === 1 && NUMERIC_FIELDS.has(path[0]) && reader.acceptWord('from')) {
    readDataHolder(reader, false);
    readNbtPath(reader);
  } else if (!reader.atEnd) {
    reader.uses.push({ kind: 'copy', form: 'data modify with "from" or "string"' });
  }
}

export function readItemCommand(reader: CommandReader): void {
  const action = reader.word();
  readDataHolder(reader, false);
  readSlots(reader);
  if (reader.atEnd) return;
  if (action !== 'modify') {
    if (reader.acceptWord('with')) readItem(reader);
    else reader.uses.push({ kind: 'copy', form: 'item with "from"' });
  } else if ('[{'.includes(reader.next)) {
    reader.uses.push({ kind: 'modifier', tag: reader.snbt() });
    reader.endArgument();
  } else {
    reader.uses.push({ kind: 'copy', form: "A datapack's item modifier" });
  }
}

export function readLootCommand(reader: CommandReader): void {
  const target = reader.word();
  if (target === 'give') readEntity(reader);
  else if (target !== 'replace') readCoordinates(reader);
  else {
    readDataHolder(reader, false);
    readSlots(reader);
    if (/\d/.test(reader.next)) reader.word();
  }
  if (reader.atEnd) return;
  const isTable = (reader.acceptWord('loot') || reader.acceptWord('fish')) && /\w/.test(reader.next);
  const form = 'loot from "kill", "mine" or an inline table';
  reader.uses.push(isTable ? { kind: 'generator', id: readId(reader) } : { kind: 'copy', form });
}

export function readPlaceCommand(reader: CommandReader): void {
  const kind = reader.word();
  if (reader.atEnd) return;
  // A structure block saves templates under any name, the game's own namespace included.
  const isGenerated = ['feature', 'jigsaw', 'structure'].includes(kind);
  reader.uses.push(isGenerated ? { kind: 'generator', id: readId(reader) } : { kind: 'copy', form: 'place template' });
}
