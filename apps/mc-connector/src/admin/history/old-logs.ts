import { type LogLine, parseLogLine } from '@lodewright/minecraft';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LineSplitter } from '../../server/log/line-splitter.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 1_440 * MINUTE_MS;
/** Unpacked. The rest of a longer file is left. */
const MAX_LOG_BYTES = 512 * 1024 * 1024;
const TAIL_BYTES = 256 * 1024;
const ROTATED = /^(\d{4}-\d\d-\d\d)-(\d{1,6})\.log(?:\.gz)?$/;

/** Between the server's clock, which is all that a log has, and real time. */
interface Clock {
  timeOf(day: string, time: string): number;
  dayOf(time: number): string;
}

const dayInUtc = (time: number): string => new Date(time).toISOString().slice(0, 10);

const OUR_CLOCK: Clock = {
  timeOf: (day, time) => Date.parse(`${day}T${time}`),
  dayOf: (time) => dayInUtc(time - new Date(time).getTimezoneOffset() * MINUTE_MS),
};

/** A server in a container often has another time zone than we. Its last line and its file's time show which. */
function clockOf(lastLine: string | undefined, writtenAt: number): Clock {
  const ahead = Date.parse(`${dayInUtc(writtenAt)}T${lastLine}Z`) - writtenAt;
  const zone = Math.round(ahead / (15 * MINUTE_MS)) * 15 * MINUTE_MS;
  const ours = -new Date(writtenAt).getTimezoneOffset() * MINUTE_MS;
  // Ours also knows when summer time began. A file that was copied shows no zone at all.
  if (!(Math.abs(ahead - zone) < MINUTE_MS) || (zone - ours) % DAY_MS === 0) return OUR_CLOCK;
  const offset = zone > 13 * 60 * MINUTE_MS ? zone - DAY_MS : zone <= -11 * 60 * MINUTE_MS ? zone + DAY_MS : zone;
  return { timeOf: (day, time) => Date.parse(`${day}T${time}Z`) - offset, dayOf: (time) => dayInUtc(time + offset) };
}

/** A file that is damaged or closed to us gives the lines before the fault. */
async function* linesOf(path: string, encoding: string, start = 0): AsyncGenerator<LogLine> {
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

/**
 * The lines of the rotated logs and the latest, in order, from the file that has the time `from`. The game begins a new
 * file each day, so a file's date is that of all its lines.
 */
export async function* readOldLogs(
  directory: string,
  from: number,
  encoding: string,
): AsyncGenerator<{ at: number; line: LogLine }> {
  const folder = join(directory, 'logs');
  const latest = await stat(join(folder, 'latest.log')).catch(() => undefined);
  let lastLine: string | undefined;
  for await (const { time } of linesOf(
    join(folder, 'latest.log'),
    encoding,
    Math.max(0, (latest?.size ?? 0) - TAIL_BYTES),
  ))
    lastLine = time;
  const clock = latest ? clockOf(lastLine, latest.mtimeMs) : OUR_CLOCK;

  const files = (await readdir(folder).catch(() => []))
    .map((name) => ({ name, day: ROTATED.exec(name)?.[1] ?? '', number: Number(ROTATED.exec(name)?.[2]) }))
    .filter(({ day }) => day >= clock.dayOf(from))
    .sort((a, b) => a.day.localeCompare(b.day) || a.number - b.number);
  if (latest) files.push({ name: 'latest.log', day: clock.dayOf(latest.mtimeMs), number: 0 });
  for (const { name, day } of files)
    for await (const line of linesOf(join(folder, name), encoding)) yield { at: clock.timeOf(day, line.time), line };
}
