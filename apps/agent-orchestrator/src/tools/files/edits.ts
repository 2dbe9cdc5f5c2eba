import { Failure } from '@lodewright/contracts';

const MAX_VIEW_LENGTH = 60_000;
const MAX_VIEWED_LINE = 10_000;

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** New text in the line ending that most of the file has. A file with none takes the text as it is. */
export function inEndingsOf(file: string, text: string): string {
  const all = file.split('\n').length - 1;
  if (all === 0) return text;
  const crlf = file.split('\r\n').length - 1;
  return withLineFeeds(text).replaceAll('\n', crlf * 2 > all ? '\r\n' : '\n');
}

export function viewLines(text: string, [first = 1, last = -1]: number[] = []): string {
  const lines = linesOf(withLineFeeds(text));
  if (lines.length === 0) return '(The file is empty.)';
  if (first < 1 || first > lines.length || (last !== -1 && last < first)) {
    throw new Failure('invalid_input', `view_range must lie within 1 to ${lines.length}, with -1 for the end.`);
  }
  let shown = '';
  for (const [index, line] of lines.slice(first - 1, last === -1 ? undefined : last).entries()) {
    if (shown.length > MAX_VIEW_LENGTH)
      return `${shown}(Cut before line ${first + index} of ${lines.length}. Use view_range for the rest.)`;
    const cut =
      line.length > MAX_VIEWED_LINE ? `${line.slice(0, MAX_VIEWED_LINE).replace(/\p{Cs}$/u, '')} (line cut)\n` : line;
    shown += `${first + index}\t${cut}`;
  }
  return shown;
}

/** Matches whatever the line endings, and leaves every character outside the match as it was. */
export function replaceOnce(text: string, oldText: string, newText: string): string {
  if (oldText === '') throw new Failure('invalid_input', 'old_str is empty. Use insert or create to add text.');
  const [plain, wanted] = [withLineFeeds(text), withLineFeeds(oldText)];
  const start = plain.indexOf(wanted);
  if (start < 0)
    throw new Failure('no_match', 'old_str is not in the file. View it, and copy the text with its spaces.');
  if (plain.includes(wanted, start + 1))
    throw new Failure(
      'many_matches',
      'old_str occurs more than once. Add the lines around it, so that it occurs once.',
    );
  const inFile = (offset: number): number => {
    let position = 0;
    for (let step = 0; step < offset; step++) position += text.startsWith('\r\n', position) ? 2 : 1;
    return position;
  };
  return text.slice(0, inFile(start)) + inEndingsOf(text, newText) + text.slice(inFile(start + wanted.length));
}

export function insertAfter(text: string, line: number, newText: string): string {
  const lines = linesOf(text);
  if (line > lines.length)
    throw new Failure('invalid_input', `insert_line must be 0 to ${lines.length}, the last line.`);
  const before = lines.slice(0, line).join('');
  if (before !== '' && !before.endsWith('\n')) return before + inEndingsOf(text, `\n${newText}`);
  return before + inEndingsOf(text, newText.endsWith('\n') ? newText : `${newText}\n`) + lines.slice(line).join('');
}
