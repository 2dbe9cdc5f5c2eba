import { type LogLine, parseLogLine } from '@lodewright/minecraft';
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LineSplitter } from './line-splitter.ts';

/** Unpacked. The rest of a longer file is left. */
const MAX_LOG_BYTES = 512 * 1024 * 1024;

/** A file that is damaged or closed to us gives the lines before the fault. */
export async function* linesOf(path: string, encoding: string, start = 0): AsyncGenerator<LogLine> {
  const file = createReadStream(path, { start });
  const bytes: Readable = path.endsWith('.gz') ? pipeline(file, createGunzip(), () => undefined) : file;
  const splitter = new LineSplitter(() => encoding);
  let read = 0;
  try {
    for await (const chunk of bytes as AsyncIterable<Buffer>) {
      yield* splitter.push(chunk).flatMap((text) => parseLogLine(text) ?? []);
      if ((read += chunk.length) > MAX_LOG_BYTES) return;
    }
  } catch {
    return;
  }
}
