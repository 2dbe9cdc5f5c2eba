import type { Version } from '../game/version.ts';
import { CommandError } from '../syntax/command-error.ts';
import { Reader } from '../syntax/reader.ts';
import type { Values } from './call.ts';
import type { CommandNode, CommandTree } from './command-tree.ts';

/** The part of a command up to a redirect, or its last part. */
export interface Stage {
  node: CommandNode;
  values: Values;
}

interface Attempt {
  stages: Stage[];
  cursor: number;
  errors: CommandError[];
}

interface Parsing {
  input: string;
  version: Version;
  level: number;
}

/** Parses as Brigadier does, so that a mistake gets the same message and the same cursor. */
export function parseCommand(tree: CommandTree, input: string, level: number): Stage[] {
  const { stages, cursor, errors } = parseFromRoot(tree, input, level);
  const reader = new Reader(input, cursor);
  if (!reader.done) {
    const [only] = errors;
    if (only && errors.length === 1) throw only;
    throw reader.error(cursor === 0 ? 'command.unknown.command' : 'command.unknown.argument');
  }
  if (!stages.at(-1)?.node.run) throw reader.error('command.unknown.command');
  return stages;
}

/** The last node that the start of a command reaches, or the root if it reaches none. */
export function parseStart(tree: CommandTree, input: string, level: number): CommandNode {
  return parseFromRoot(tree, input, level).stages[0]?.node ?? tree.root;
}

function parseFromRoot({ root, version }: CommandTree, input: string, level: number): Attempt {
  return parseChildren({ input, version, level }, { node: root, values: new Map() }, 0);
}

function parseChildren(parsing: Parsing, stage: Stage, cursor: number): Attempt {
  const { input, version, level } = parsing;
  const word = new Reader(input, cursor).take(/[^ ]*/y);
  const literal = stage.node.children.find((node) => !node.argument && node.name === word);
  const errors: CommandError[] = [];
  const attempts: Attempt[] = [];

  for (const node of literal ? [literal] : stage.node.children.filter(({ argument }) => argument)) {
    if (node.level > level) continue;
    const reader = new Reader(input, cursor);
    const values = new Map(stage.values);
    try {
      if (node.argument) values.set(node.argument, node.argument.read(reader, version, level));
      else reader.expect(word);
      if (!reader.atSeparator) throw reader.error('command.expected.separator');
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      errors.push(error);
      continue;
    }
    if (reader.cursor + (node.redirect ? 1 : 2) > input.length) {
      attempts.push({ stages: [{ node, values }], cursor: reader.cursor, errors: [] });
    } else if (node.redirect) {
      const rest = parseChildren(parsing, { node: node.redirect, values: new Map() }, reader.cursor + 1);
      return { ...rest, stages: [{ node, values }, ...rest.stages] };
    } else {
      attempts.push(parseChildren(parsing, { node, values }, reader.cursor + 1));
    }
  }

  const flaws = (attempt: Attempt): number =>
    (attempt.cursor < input.length ? 2 : 0) + Math.sign(attempt.errors.length);
  return attempts.sort((a, b) => flaws(a) - flaws(b))[0] ?? { stages: [stage], cursor, errors };
}
