export const MAX_LINE_LENGTH = 1_000_000;

/** The lines of a stream as they arrive. One that is too long comes as undefined. */
export async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<string | undefined> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = '';
  const checked = (line: string): string | undefined => (line.length > MAX_LINE_LENGTH ? undefined : line);
  for await (const chunk of stream) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    // A carriage return at the very end may be half of a line end.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\n|\r(?!$)/);
    const last = lines.pop() ?? '';
    rest = last.length > MAX_LINE_LENGTH ? '?'.repeat(MAX_LINE_LENGTH + 1) : last;
    yield* lines.map(checked);
  }
  yield checked(rest);
}

/** Windows PowerShell writes files as UTF-16. */
function encodingOf([first, second]: Buffer): string {
  if (first === 0xff || (first && second === 0)) return 'utf-16le';
  return first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
}
