import { SnbtError } from '../snbt/parse.ts';
import { CommandReader, CommandSyntaxError, type DataSpan } from './command-reader.ts';
import { readExecute } from './execute.ts';
import { readArguments } from './grammars.ts';
import type { Use } from './use.ts';
import { vanillaName } from './vanilla-commands.ts';

/** The game's own limit. */
const MAX_COMMAND_LENGTH = 32_767;
const MAX_LINKS = 32;
const LABEL = /[\p{L}\d_:./?+-]{1,200}/uy;

/** One command in a chain such as `execute ... run return run give ...`. */
export interface Link {
  /** The game's commands: lower case, with no slash or namespace. Others: as typed, less one leading slash. */
  label: string;
  /** The main name, if it is one of the game's commands. */
  vanilla: string | undefined;
  /** Whether it was typed with a namespace. */
  isNamespaced: boolean;
  /** Unchanged. A wrapper's end with `run`. */
  arguments: string;
  /** An `execute`'s steps, such as `at Steve`. Empty for any other command. */
  steps: string[];
  /** Whether an `execute` before it made an entity the sender. */
  asEntity: boolean;
  /** Empty for a command that is not the game's, since its grammar is unknown. */
  uses: Use[];
}

/** Parses a command of any version from 1.20 on, outermost first. Throws a CommandSyntaxError. */
export function parseCommand(command: string): Link[] {
  const reader = new CommandReader(command.trim());
  if (reader.text.length > MAX_COMMAND_LENGTH) reader.fail(`it is longer than ${MAX_COMMAND_LENGTH} characters`);
  const control = reader.text.search(/\p{Cc}/u);
  if (control >= 0) throw new CommandSyntaxError('a command is one line, with no control characters', control);
  try {
    return readLinks(reader);
  } catch (error) {
    if (!(error instanceof SnbtError)) throw error;
    throw new CommandSyntaxError(`invalid NBT or text, ${error.message.replace(/^[^:]*: |\.$/g, '')}`, error.position);
  }
}

/** Where a command holds SNBT or JSON, as far as it parses. */
export function dataSpansOf(command: string): DataSpan[] {
  const reader = new CommandReader(command);
  try {
    readLinks(reader);
  } catch (error) {
    if (!(error instanceof SnbtError || error instanceof CommandSyntaxError)) throw error;
  }
  return reader.spans;
}

function readLinks(reader: CommandReader): Link[] {
  const links: Link[] = [];
  for (let asEntity = false; links.length < MAX_LINKS;) {
    reader.accept('/');
    const typed = reader.match(LABEL) || reader.fail("expected a command's name");
    const plain = typed.toLowerCase().replace(/^\/*(?:minecraft:)*/, '');
    const vanilla = vanillaName(plain);
    if (!reader.match(/ +/y) && !reader.atEnd) reader.fail("expected a space after the command's name");

    const start = reader.position;
    reader.uses = [];
    const wrapper = vanilla === 'execute' ? readExecute(reader) : undefined;
    const runs = wrapper?.runs ?? (vanilla === 'return' && reader.acceptWord('run'));
    if (vanilla && !wrapper && !runs) readArguments(vanilla, reader);
    const text = reader.text.slice(start, runs ? reader.position - 1 : undefined);
    const label = vanilla ? plain : typed;
    links.push({
      label,
      vanilla,
      isNamespaced: typed.includes(':'),
      arguments: text,
      steps: wrapper?.steps ?? [],
      asEntity,
      uses: reader.uses,
    });
    if (!runs) return links;
    asEntity ||= wrapper?.setsEntity ?? false;
  }
  return reader.fail(`more than ${MAX_LINKS} commands are nested`);
}
