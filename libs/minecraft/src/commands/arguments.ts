import type { Tag } from '../snbt/tag.ts';
import type { CommandReader } from './command-reader.ts';
import { parseJsonTag } from './json-tag.ts';
import { readEntity } from './selector.ts';
import type { Destination } from './use.ts';

// Each of these reads one argument and the space after it, and reads nothing at the end of the command.

const ID = /[\w.:/-]+/y;

export function readCoordinates(reader: CommandReader, count = 3): void {
  for (let axis = 0; axis < count && !reader.atEnd; axis++) {
    if (!reader.match(/[~^][\d.-]*|[\d.-]+/y)) reader.fail('expected a coordinate');
    reader.endArgument();
  }
}

export function readId(reader: CommandReader): string {
  const id = reader.atEnd ? '' : reader.match(ID) || reader.fail('expected an id');
  reader.endArgument();
  return id;
}

export function readObjective(reader: CommandReader): void {
  reader.uses.push({ kind: 'objective', id: reader.word() });
}

export function readBossBar(reader: CommandReader): void {
  reader.uses.push({ kind: 'bossbar', id: readId(reader) });
}

/** `stone`, `oak_sign[rotation=4]{...}`. */
export function readBlock(reader: CommandReader): void {
  if (reader.atEnd) return;
  reader.uses.push({ kind: 'thing', id: reader.match(ID) || reader.fail("expected a block's id") });
  if (reader.next === '[') reader.bracketed();
  if (reader.next === '{') readData(reader, 'world');
  else reader.endArgument();
}

/** `iron_axe{Damage:10}` until 1.20.4, then `iron_axe[damage=10]`. */
export function readItem(reader: CommandReader): void {
  if (reader.atEnd) return;
  reader.uses.push({ kind: 'thing', id: reader.match(ID) || reader.fail("expected an item's id") });
  if (reader.accept('[')) readComponents(reader);
  if (reader.next === '{') readData(reader, 'world');
  else reader.endArgument();
}

function readComponents(reader: CommandReader): void {
  reader.skipSpaces();
  while (!reader.accept(']')) {
    const isRemoved = reader.match(/! */y) !== '';
    const key = reader.match(ID) || reader.fail("expected a component's id or ]");
    if (!isRemoved) {
      if (!reader.match(/ *=/y)) reader.fail('expected =');
      const tag: Tag = { type: 'compound', entries: new Map([[key, reader.snbt()]]) };
      reader.uses.push({ kind: 'data', tag, destination: 'world' });
    }
    reader.skipSpaces();
    if (!reader.match(/, */y) && reader.next !== ']') reader.fail('expected , or ]');
  }
}

/** A test of a block, an item or a condition. It makes nothing, so only its extent matters. */
export function skipPredicate(reader: CommandReader): void {
  if (reader.atEnd) return;
  if (!reader.match(/\*|#?[\w.:/-]+/y) && !'[{'.includes(reader.next)) reader.fail('expected an id, a #tag or *');
  if (reader.next === '[') reader.bracketed();
  if (reader.next === '{') reader.snbt();
  reader.endArgument();
}

/** A slot's name. From 26.3 also a slot source, by its id or written out. */
export function readSlots(reader: CommandReader): void {
  if (reader.atEnd || !'[{'.includes(reader.next)) return void reader.word();
  reader.snbt();
  reader.endArgument();
}

export function readData(reader: CommandReader, destination: Destination): void {
  if (reader.atEnd) return;
  reader.uses.push({ kind: 'data', tag: reader.snbt(), destination });
  reader.endArgument();
}

/** A text component, as JSON or SNBT. It is always a command's last argument. */
export function readText(reader: CommandReader, destination: Destination): Tag | undefined {
  if (reader.atEnd) return undefined;
  const json = parseJsonTag(reader.text.slice(reader.position));
  if (json) reader.spans.push({ start: reader.position, end: reader.text.length, isJson: true });
  const tag = json ?? reader.snbt();
  if (!json && !reader.atEnd) reader.fail('expected nothing after the text; put text with spaces in quotes');
  reader.position = reader.text.length;
  reader.uses.push({ kind: 'data', tag, destination });
  return tag;
}

/** Reads `block X Y Z`, `entity TARGET` or `storage ID`, and returns that first word. */
export function readDataHolder(reader: CommandReader, isWritten: boolean): string {
  const kind = reader.word();
  if (kind === 'block') readCoordinates(reader);
  else if (kind === 'storage') reader.uses.push({ kind: 'storage', id: readId(reader) });
  else if (kind === 'entity') {
    const types = readEntity(reader);
    if (isWritten) for (const id of types) reader.uses.push({ kind: 'thing', id });
  } else if (kind !== '') reader.fail('expected block, entity or storage');
  return kind;
}

/** Arguments that we have no grammar for. Selectors and NBT in them must still parse. */
export function readRemaining(reader: CommandReader): void {
  while (!reader.atEnd) {
    if (reader.next === '@' || reader.atQuote) readEntity(reader);
    else if (reader.next === '{') readData(reader, 'world');
    else {
      do reader.match(/[^ [{]*/y);
      while (!reader.atEnd && reader.next !== ' ' && reader.bracketed());
      reader.endArgument();
    }
  }
}
