import { detectEncoding } from '@lodewright/config';
import iconv from 'iconv-lite';

export const MAX_LINE_LENGTH = 1_000_000;

/** The lines of a stream as they arrive. One that is too long comes as undefined. */
export async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<string | undefined> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let rest = '';
  const checked = (line: string): string | undefined => (line.length > MAX_LINE_LENGTH ? undefined : line);
  for await (const chunk of stream) {
    decoder ??= iconv.getDecoder(detectEncoding(chunk));
    // A carriage return at the very end may be half of a line end.
    const lines = (rest + decoder.write(chunk)).split(/\r\n|\n|\r(?!$)/);
    const last = lines.pop() ?? '';
    rest = last.length > MAX_LINE_LENGTH ? '?'.repeat(MAX_LINE_LENGTH + 1) : last;
    yield* lines.map(checked);
  }
  yield checked(rest);
}
