/** Text from players or a model could hold escape codes that a terminal would obey. */
export const printable = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD');

export function printLine(text: string): void {
  console.log(printable(text));
}

export function printJson(value: unknown): void {
  printLine(JSON.stringify(value, null, 2));
}
