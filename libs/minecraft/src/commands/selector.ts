import type { CommandReader } from './command-reader.ts';

/** Reads a name, a UUID or a selector. Returns the entity types that a selector asks for. */
export function readEntity(reader: CommandReader): string[] {
  let types: string[] = [];
  if (reader.next === '@') types = readSelector(reader);
  else if (reader.atQuote) reader.quoted();
  else reader.match(/[^ "'[\]{}]*/y);
  reader.endArgument();
  return types;
}

/** Unlike an entity, a score holder's name runs to the next space, and quotes in it are ordinary characters. */
export function readScoreHolder(reader: CommandReader): string {
  if (reader.next !== '@') return reader.word();
  readEntity(reader);
  return '@';
}

/** Any letter and any option is taken, since versions add them. */
function readSelector(reader: CommandReader): string[] {
  if (!reader.match(/@[a-z]/y)) reader.fail('expected a selector such as @a');
  const types: string[] = [];
  if (!reader.accept('[')) return types;
  reader.skipSpaces();
  while (!reader.accept(']')) {
    const option = reader.atQuote ? reader.quoted() : reader.match(/[\w.+-]+/y);
    if (!option) reader.fail("expected a selector's option or ]");
    if (!reader.match(/ *= */y)) reader.fail('expected =');
    const negated = reader.match(/! */y) !== '';
    const value = readValue(reader, option);
    if (option === 'type' && !negated) types.push(value);
    if (option === 'scores') {
      for (const score of value.slice(1).split(',')) reader.uses.push({ kind: 'objective', id: score.trim() });
    }
    reader.skipSpaces();
    if (!reader.match(/, */y) && reader.next !== ']') reader.fail('expected , or ]');
  }
  return types;
}

function readValue(reader: CommandReader, option: string): string {
  if (reader.atQuote) return reader.quoted();
  if (reader.next !== '{') return reader.match(/[^ ,"'[\]{}]*/y);
  if (option !== 'nbt') return reader.bracketed();
  reader.snbt();
  return '';
}
