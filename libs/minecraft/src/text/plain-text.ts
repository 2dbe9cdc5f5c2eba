// eslint-disable-next-line no-control-regex -- ANSI sequences begin with the escape character.
const ANSI = /\u001b\[[\d;?]{0,40}[A-Za-z]/g;
const LEGACY_CODE = /§[\da-fk-orx]?/gi;
const LINE_BREAK = /\r\n|[\r\u0085\u2028\u2029]/g;
// Controls, halves of surrogate pairs, and the marks that reverse the direction of the text after them.
const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

/** Removes ANSI colours and `§` codes. */
export function stripFormatting(text: string): string {
  return text.replace(ANSI, '').replace(LEGACY_CODE, '');
}

/** Text that can only be read: no formatting code and no control character but the line feed. */
export function printableLines(text: string): string {
  return stripFormatting(text).replace(LINE_BREAK, '\n').replaceAll('\t', ' ').replace(UNPRINTABLE, '');
}

/** The same on one line, so that it cannot imitate a following chat line. */
export function printableLine(text: string): string {
  return printableLines(text).replaceAll('\n', ' ');
}
