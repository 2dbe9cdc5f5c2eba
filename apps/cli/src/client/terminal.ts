/** Text from players or a model could hold escape codes that a terminal would obey. */
export function printLine(text: string): void {
  console.log(text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD'));
}

export function printJson(value: unknown): void {
  printLine(JSON.stringify(value, null, 2));
}
