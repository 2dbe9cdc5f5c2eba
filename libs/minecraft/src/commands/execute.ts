import {
  readBossBar,
  readCoordinates,
  readDataHolder,
  readId,
  readObjective,
  readSlots,
  skipPredicate,
} from './arguments.ts';
import type { CommandReader } from './command-reader.ts';
import { readNbtPath, tagAlong } from './nbt-path.ts';
import { readEntity, readScoreHolder } from './selector.ts';

type Step = (reader: CommandReader) => unknown;
type Branches = Record<string, Step[]>;

const word: Step = (reader) => reader.word();
const position: Step = (reader) => readCoordinates(reader);
const holder: Step = (reader) => readDataHolder(reader, false);

/** Unlike other commands, `execute` must be complete: a missing argument would shift the meaning of all after it. */
function follow(reader: CommandReader, steps: Step[]): void {
  for (const step of steps) {
    if (reader.atEnd) reader.fail('execute is incomplete');
    step(reader);
  }
}

/** With no `otherwise`, an unknown word is an error, because nothing tells how many arguments it takes. */
function branch(branches: Branches, otherwise?: Step[]): Step {
  const entries = Object.entries(branches);
  return (reader) => {
    const steps = entries.find(([literal]) => reader.acceptWord(literal))?.[1] ?? otherwise;
    follow(reader, steps ?? reader.fail(`expected one of ${Object.keys(branches).join(', ')}`));
  };
}

const score = [readScoreHolder, readObjective];

const condition = branch({
  biome: [position, skipPredicate],
  block: [position, skipPredicate],
  blocks: [position, position, position, branch({ all: [], masked: [] })],
  data: [holder, readNbtPath],
  dimension: [readId],
  entity: [readEntity],
  function: [(reader) => reader.uses.push({ kind: 'function' }), word],
  items: [holder, readSlots, skipPredicate],
  loaded: [position],
  predicate: [skipPredicate],
  score: [...score, branch({ matches: [word], '<': score, '<=': score, '=': score, '>': score, '>=': score })],
  slots: [holder, readSlots],
  stopwatch: [readId, word],
});

const storedNumber: Step = (reader) => {
  const destination = readDataHolder(reader, true) === 'storage' ? 'storage' : 'world';
  reader.uses.push({ kind: 'data', tag: tagAlong(readNbtPath(reader), { type: 'int', value: 1 }), destination });
};

const storeTarget = branch({ score, bossbar: [readBossBar, word] }, [storedNumber, word, word]);

const subcommand = branch({
  align: [word],
  anchored: [word],
  as: [readEntity],
  at: [readEntity],
  facing: [branch({ entity: [readEntity, word] }, [position])],
  if: [condition],
  in: [readId],
  on: [word],
  positioned: [branch({ as: [readEntity], over: [word] }, [position])],
  rotated: [branch({ as: [readEntity] }, [(reader) => readCoordinates(reader, 2)])],
  store: [branch({ result: [storeTarget], success: [storeTarget] })],
  summon: [(reader) => reader.uses.push({ kind: 'summon', id: readId(reader) })],
  unless: [condition],
});

/** Reads up to and including `run`, or to the end if there is none. */
export function readExecute(reader: CommandReader): { runs: boolean; setsEntity: boolean; steps: string[] } {
  const steps: string[] = [];
  let setsEntity = false;
  while (!reader.atEnd) {
    if (reader.acceptWord('run')) return { runs: true, setsEntity, steps };
    setsEntity ||= ['as ', 'on ', 'summon '].some((literal) => reader.text.startsWith(literal, reader.position));
    const start = reader.position;
    subcommand(reader);
    steps.push(reader.text.slice(start, reader.position).trimEnd());
  }
  return { runs: false, setsEntity, steps };
}
