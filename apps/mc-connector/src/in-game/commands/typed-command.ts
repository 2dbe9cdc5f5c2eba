import { withoutMarks } from '@lodewright/contracts';
import { printableLine } from '@lodewright/minecraft';
import { AGENT, type CommandDefinition, COMMANDS } from './command-table.ts';

export interface TypedCommand {
  definition: CommandDefinition;
  /** What follows the name. It holds nothing invisible, so what a player confirms is what runs. */
  text: string;
  /** Typed as `/name`, which only the log can show. */
  slash: boolean;
  /** The run whose question it answers, or that it undoes. */
  run?: string;
}

const NAME_AND_TEXT = /^([a-z][\w-]{0,31})(?:\s+(.*))?$/is;
// Vanilla's names for a whisper, and those that Essentials adds.
const WHISPER = /^(?:\w{1,32}:)?e?(?:msg|tell|w|whisper|m|t|pm)\s+(\S+)\s+(.*)$/is;

/** `!name text`, from chat or a whisper. Other plugins use `!` too, so an unknown name is simply no command. */
export function commandInChat(message: string, added: CommandDefinition[] = []): TypedCommand | undefined {
  const text = message.trim();
  return text.startsWith('!') ? parse(text.slice(1), false, added) : undefined;
}

/** A line with no prefix, as the answer to a question of the agent's. */
export function answerInChat(message: string): TypedCommand | undefined {
  const text = withoutMarks(printableLine(message)).trim();
  return text === '' || text.startsWith('!') ? undefined : { definition: AGENT, text, slash: false };
}

/** What Paper logs as an issued command: `name text` through an alias, or a whisper to the bot. */
export function commandInSlashCommand(
  command: string,
  botName: string | undefined,
  added: CommandDefinition[] = [],
): TypedCommand | undefined {
  const whisper = WHISPER.exec(command);
  if (whisper)
    return whisper[1]?.toLowerCase() === botName?.toLowerCase() ? commandInChat(whisper[2] ?? '', added) : undefined;
  const typed = parse(command.trim(), true);
  // A bare /vote belongs to the plugins that link to server lists.
  if (typed?.definition.name === 'vote' && typed.text === '') return undefined;
  return typed?.definition.slash ? typed : undefined;
}

function parse(line: string, slash: boolean, added: CommandDefinition[] = []): TypedCommand | undefined {
  const [, name, text = ''] = NAME_AND_TEXT.exec(line) ?? [];
  const [, word, rest = ''] = NAME_AND_TEXT.exec(text) ?? [];
  const named = (wanted: string | undefined, after: string): TypedCommand | undefined => {
    const definition = [...COMMANDS, ...added].find((candidate) => candidate.name === wanted?.toLowerCase());
    return definition && { definition, text: withoutMarks(printableLine(after)).trim(), slash };
  };
  return named(`${name} ${word}`, rest) ?? named(name, text);
}

export type Source = 'bot' | 'log';

/** The same for a command as the bot hears it and as a log shows it, whose encoding may turn letters into `?`. */
export function commandKey(uuid: string, { definition, text }: TypedCommand): string {
  return `${uuid} ${definition.name} ${text.replace(/[^!-~]|\?/g, '')}`;
}
