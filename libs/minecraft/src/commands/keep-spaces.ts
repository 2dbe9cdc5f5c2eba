import { dataSpansOf } from './parse-command.ts';

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;
const ESCAPED_PAIR = String.raw` \u0020`;
/** An escape takes the place of one space, and inside another string its backslash is doubled. */
const MOST_BYTES_ADDED = 6;
const encoder = new TextEncoder();

/** JSON, or SNBT from 1.21.5, that means the same and has no two spaces in a row inside a string. */
export function escapeSpaces(data: string): string {
  return data.replace(QUOTED, (quoted) => quoted.replaceAll('  ', ESCAPED_PAIR));
}

/**
 * Bukkit splits a command on spaces and joins it again, which makes one of each run. This spells the runs in its text and
 * data as escapes. SNBT has those from 1.21.5. Before, text is JSON inside a string, and any other string has no way.
 */
export function keepSpaces(command: string, hasSnbtEscapes: boolean): string {
  if (!command.includes('  ')) return command;
  return dataSpansOf(command).reduceRight((text, { start, end, isJson }) => {
    const data = text.slice(start, end);
    const kept = isJson || hasSnbtEscapes ? escapeSpaces(data) : data.replace(QUOTED, escapeInnerJson);
    return text.slice(0, start) + kept + text.slice(end);
  }, command);
}

/** The most bytes that a command can take once its spaces are kept. */
export function commandBytes(command: string): number {
  return encoder.encode(command).length + MOST_BYTES_ADDED * (command.split('  ').length - 1);
}

function escapeInnerJson(quoted: string): string {
  const [quote = '', inner] = [quoted[0], quoted.slice(1, -1).replace(/\\(.)/gs, '$1')];
  try {
    JSON.parse(inner);
  } catch {
    return quoted;
  }
  return quote + escapeSpaces(inner).replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;
}
