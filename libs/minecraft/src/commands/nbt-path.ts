import type { Tag } from '../snbt/tag.ts';
import type { CommandReader } from './command-reader.ts';

const MAX_PATH_STEPS = 64;

/** A key, or a compound to match. An index says nothing about what is written, and is left out. */
export type PathStep = string | Tag;

export function readNbtPath(reader: CommandReader): PathStep[] {
  const steps: PathStep[] = [];
  while (!reader.atEnd && reader.next !== ' ') {
    if (steps.length >= MAX_PATH_STEPS) reader.fail(`a path has at most ${MAX_PATH_STEPS} steps`);
    if (reader.accept('[')) {
      if (reader.next === '{') steps.push(reader.snbt());
      else reader.match(/-?\d+/y);
      reader.expect(']');
    } else {
      steps.push(reader.next === '{' ? reader.snbt() : readKey(reader));
    }
    if (!reader.atEnd && !' [{'.includes(reader.next)) reader.expect('.');
  }
  reader.endArgument();
  return steps;
}

function readKey(reader: CommandReader): string {
  if (!reader.atQuote) return reader.match(/[^ "'[\].{}]+/y) || reader.fail('expected a key');
  const isSingle = reader.next === "'";
  const key = reader.quoted();
  // A version that takes ' as an ordinary character would end the path at the space.
  return isSingle && key.includes(' ') ? reader.fail('put a key with a space in double quotes') : key;
}

/** The data that writing `value` at a path can create. The game makes missing parents, from their filters too. */
export function tagAlong(steps: readonly PathStep[], value: Tag): Tag {
  return steps.reduceRight<Tag>(
    (inner, step) =>
      typeof step === 'string'
        ? { type: 'compound', entries: new Map([[step, inner]]) }
        : { type: 'list', items: [step, inner] },
    value,
  );
}
