import { maskNames, misreadNames, unmaskNames } from './custom-names.ts';
import { type FeedbackPart, hidden, partsOfMessage } from './message-parts.ts';
import type { Answers, Phrasebook } from './phrasebook.ts';
import { matchMessage, type Message } from './template.ts';
import { TALKATIVE_COMMANDS } from './translation-keys.ts';
import type { Vocabulary } from './vocabulary.ts';

/** A longer reply is hidden whole. */
const MAX_MATCHED_LENGTH = 4 * 1024 * 1024;
/** The same for its length times the number of names to look for in it. */
const MAX_SEARCHED_LENGTH = 200_000_000;
/** With one name out of the way, another can come to be misread. */
const MAX_MASKING_ROUNDS = 4;

/** A parse error repeats the command from this many characters before the fault, after `...` if there are more. */
const ECHO_LEAD = 10;
const ELLIPSIS = '...';

/** The game's commands that have no wording of their own in some or all versions. */
const WORDLESS_COMMANDS = new Set(['me', 'return', 'say', 'tellraw']);

export interface SentCommand {
  /** Exactly as the server got it. */
  text: string;
  /** The main name of the innermost command, if that is one of the game's. */
  vanilla: string | undefined;
  /** Where the innermost command starts in `text`. */
  start: number;
}

export interface Feedback {
  status: 'succeeded' | 'failed' | 'no_answer' | 'unknown';
  exists: boolean | null;
  messages: FeedbackPart[][];
}

interface Fault {
  message: Message;
  echo?: string;
}

/** A reply as the game's messages. `fault` is set if they are one error. */
interface Reading {
  messages: Message[];
  fault?: Fault;
}

/**
 * Tells the game's wording in an RCON reply from all that a player or a plugin could have written. `names` are the
 * custom names of the entities that the command aimed at.
 */
export function readFeedback(
  reply: string,
  sent: SentCommand,
  book: Phrasebook,
  vocabulary: Vocabulary,
  names: readonly string[] = [],
): Feedback {
  // The game never passes over a command of its own that it lacks, but a plugin can swallow any other.
  if (reply === '') return { status: 'no_answer', exists: sent.vanilla === undefined ? null : true, messages: [] };
  const unknown: Feedback = { status: 'unknown', exists: null, messages: [[hidden(reply)]] };
  if (reply.length > MAX_MATCHED_LENGTH || reply.length * names.length > MAX_SEARCHED_LENGTH) return unknown;

  const masked: string[] = [];
  for (let round = 0; round < MAX_MASKING_ROUNDS; round++) {
    const text = maskNames(reply.replace(/\n$/, ''), masked, names);
    const reading = text === undefined ? undefined : match(text, sent, book);
    if (!reading) break;
    const misread = misreadNames(reading.messages, names);
    masked.push(...misread);
    if (misread.length > 0) continue;

    const known = new Set(names);
    const messages = reading.messages.map((message) => unmaskNames(partsOfMessage(message, vocabulary, known), masked));
    const { fault } = reading;
    if (!fault) return { status: 'succeeded', exists: true, messages };
    if (fault.echo) {
      const mark = book.hereMark + placeOfFault(fault.echo, sent.text);
      messages.push([hidden(fault.echo), { text: mark, outside: false }]);
    }
    return { status: 'failed', exists: commandExists(fault, sent, book), messages };
  }
  return unknown;
}

function match(text: string, sent: SentCommand, book: Phrasebook): Reading | undefined {
  const answers = book.answers(sent.vanilla, sent.start > 0 || sent.vanilla === 'execute');
  const parseError = matchParseError(text, sent.text, book.hereMark, answers);
  if (parseError) return { messages: [parseError.message], fault: parseError };
  // Success is tried before other errors, so that a mob named after an error does not make one.
  const successes = matchSuccesses(text, sent, answers);
  if (successes) return { messages: successes };
  const message = matchMessage(text, answers.failures);
  if (!message || (sent.vanilla === undefined && !message.template.key.startsWith('command.'))) return undefined;
  return { messages: [message], fault: { message } };
}

function matchSuccesses(text: string, sent: SentCommand, { successes, splitter }: Answers): Message[] | undefined {
  const several = sent.start > 0 || TALKATIVE_COMMANDS.has(sent.vanilla ?? '') ? splitter.split(text) : undefined;
  if (several) return several;
  const one = matchMessage(text, successes);
  return one && [one];
}

/** Nothing parts the error from its echo on vanilla, but the echo is the end of what we sent. */
function matchParseError(text: string, command: string, hereMark: string, { failures }: Answers): Fault | undefined {
  if (!text.endsWith(hereMark)) return undefined;
  const body = text.slice(0, -hereMark.length);
  let shared = 0;
  while (shared < command.length && body.at(-1 - shared) === command.at(-1 - shared)) shared++;
  const cut = body.length - shared;
  const dotted = body.lastIndexOf(ELLIPSIS, cut);
  const cuts = shared > 0 ? [dotted >= cut - ELLIPSIS.length ? dotted : -1, cut] : [];
  for (const at of [...cuts, body.lastIndexOf('\n') + 1]) {
    const message = at > 0 ? matchMessage(body.slice(0, at).replace(/\n$/, ''), failures) : undefined;
    if (message) return { message, echo: body.slice(at) };
  }
  return undefined;
}

/**
 * The echo is hidden, and with it where the command went wrong. Both counts here are the same in what the caller typed,
 * whatever namespaces we added.
 */
function placeOfFault(echo: string, command: string): string {
  const tail = echo.slice(ELLIPSIS.length);
  if (!echo.startsWith(ELLIPSIS) || tail.length < ECHO_LEAD || !command.endsWith(tail)) return '';
  const left = tail.length - ECHO_LEAD;
  if (left === 0) return ' (the fault is at the end of the command)';
  const word = command.slice(0, -left).split(' ').length;
  return ` (the fault is in word ${word} of the command, ${left} character(s) before its end)`;
}

/** The game has one sentence for a command that is unknown and one that is incomplete. The echo tells them apart. */
function commandExists({ message, echo }: Fault, sent: SentCommand, book: Phrasebook): boolean | null {
  const { key } = message.template;
  if (key === 'command.unknown.bukkit') return false;
  const inThisVersion = sent.vanilla !== undefined && (book.knows(sent.vanilla) || WORDLESS_COMMANDS.has(sent.vanilla));
  if (!key.startsWith('command.unknown.')) return inThisVersion || (sent.start === 0 && echo !== undefined) || null;

  if (echo?.startsWith(ELLIPSIS)) {
    const fault = sent.text.length - (echo.length - ELLIPSIS.length) + ECHO_LEAD;
    return fault < sent.start ? inThisVersion || null : fault > sent.start;
  }
  if (key === 'command.unknown.argument' || sent.start > 0) return sent.start === 0 || inThisVersion || null;
  return inThisVersion && (echo === undefined || sent.text.length <= ECHO_LEAD);
}
