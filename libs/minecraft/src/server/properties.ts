const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', f: '\f' };

export class PropertiesError extends Error {
  constructor(readonly line: number) {
    super(`line ${line} has a \\u that four hexadecimal digits do not follow. Write a backslash as \\\\.`);
    this.name = 'PropertiesError';
  }
}

/** Reads a properties file by Java's rules, as the server does: trailing spaces and quotes are part of a value. */
export function parseProperties(text: string): Map<string, string> {
  const properties = new Map<string, string>();
  const lines = text.split(/\r\n|\r|\n/).map((line) => line.replace(/^[ \t\f]+/, ''));
  for (let index = 0; index < lines.length; index++) {
    const number = index + 1;
    let piece = lines[index] ?? '';
    if (piece === '' || piece.startsWith('#') || piece.startsWith('!')) continue;
    let line = '';
    while (continues(piece)) {
      line += piece.slice(0, -1);
      piece = lines[++index] ?? '';
    }
    line += piece;

    let end = 0;
    while (end < line.length && !'=: \t\f'.includes(line.charAt(end))) end += line[end] === '\\' ? 2 : 1;
    const value = line.slice(end).replace(/^[ \t\f]*[=:]?[ \t\f]*/, '');
    properties.set(unescape(line.slice(0, end), number), unescape(value, number));
  }
  return properties;
}

function continues(line: string): boolean {
  let backslashes = 0;
  while (line[line.length - 1 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

function unescape(text: string, line: number): string {
  return text.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, escape: string) => {
    if (escape === 'u') throw new PropertiesError(line);
    return escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape);
  });
}
