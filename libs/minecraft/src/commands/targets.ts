import { CommandReader } from './command-reader.ts';
import type { Link } from './parse-command.ts';

/** What an entity argument can match. */
export interface Reach {
  onlyPlayers: boolean;
  /** Infinity where nothing bounds it. */
  most: number;
}

/** The game takes five groups of hex digits, however short. */
const UUID = /^[\da-f]{1,8}(?:-[\da-f]{1,12}){4}$/i;

/** Splits arguments at the spaces that are outside brackets and quotes. What does not pair up is one last argument. */
export function splitArguments(text: string): string[] {
  const reader = new CommandReader(text);
  const words: string[] = [];
  while (!reader.atEnd) {
    const start = reader.position;
    try {
      while (!reader.atEnd && reader.next !== ' ') {
        if (reader.atQuote) reader.quoted();
        else if ('[{'.includes(reader.next)) reader.bracketed();
        else reader.position++;
      }
    } catch {
      reader.position = text.length;
    }
    words.push(text.slice(start, reader.position));
    reader.skipSpaces();
  }
  return words;
}

/** A selector's own options, with every quoted or nested value blanked so that none is read out of a name. */
function optionsOf(selector: string): string[] {
  const reader = new CommandReader(selector.slice(3, -1));
  let flat = '';
  while (!reader.atEnd) {
    if (reader.atQuote) reader.quoted();
    else if ('[{'.includes(reader.next)) reader.bracketed();
    else flat += reader.text[reader.position++];
  }
  return flat.replaceAll(' ', '').split(',');
}

export const isEntityArgument = (word: string): boolean => /^@[a-z](?:\[.*\])?$/.test(word) || UUID.test(word);

/** `sender` is what `@s` stands for. */
export function reachOf(target: string, sender: Reach, playersOnline: number): Reach {
  if (!target.startsWith('@')) return { onlyPlayers: /^\.?\w{1,16}$/.test(target), most: 1 };
  const letter = target[1] ?? '';
  let options: string[];
  try {
    options = optionsOf(target);
  } catch {
    return { onlyPlayers: false, most: Infinity };
  }
  const isTyped = options.some((option) => /^type=(?:minecraft:)?player$/.test(option));
  if (letter === 's') return { onlyPlayers: isTyped || sender.onlyPlayers, most: 1 };
  const onlyPlayers = isTyped || 'apr'.includes(letter);
  // A limit replaces the 1 of `@p`, `@r` and `@n`.
  const limits = options.filter((option) => /^(?:limit)?=\d+$/.test(option)).map((option) => option.split('=')[1]);
  const limit = limits.length > 0 ? Math.max(...limits.map(Number)) : 'prn'.includes(letter) ? 1 : Infinity;
  return { onlyPlayers, most: Math.min(limit, onlyPlayers ? playersOnline : Infinity) };
}

/** Who the innermost command's `@s` can be, and in `most` how often its wrappers can run it. */
export function senderOf(links: readonly Link[], playersOnline: number): Reach {
  // The console is no entity, so its `@s` matches nothing.
  const sender = { onlyPlayers: true, most: 1 };
  for (const step of links.flatMap((link) => link.steps)) {
    const [, kind, target] = /^(as|at|positioned as|rotated as|facing entity) (.+)$/.exec(step) ?? [];
    if (target !== undefined) {
      const reach = reachOf(splitArguments(target)[0] ?? '', sender, playersOnline);
      sender.most *= Math.max(1, reach.most);
      if (kind === 'as') sender.onlyPlayers = reach.onlyPlayers;
    } else if (/^(?:on|summon) /.test(step)) {
      sender.onlyPlayers = false;
      if (step === 'on passengers') sender.most = Infinity;
    }
  }
  return sender;
}
