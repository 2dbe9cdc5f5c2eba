import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { linesOf } from './log-file.ts';
import { LOG_PATH } from './server-log.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 1_440 * MINUTE_MS;
const TAIL_BYTES = 256 * 1024;

/** Between the server's clock, which is all that a log has, and real time. */
interface Clock {
  timeOf(day: string, time: string): number;
  dayOf(time: number): string;
  /** Its offset from UTC, such as +02:00. Absent where it is our own. */
  zone?: string;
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
  return {
    timeOf: (day, time) => Date.parse(`${day}T${time}Z`) - offset,
    dayOf: (time) => dayInUtc(time + offset),
    zone: (offset < 0 ? '-' : '+') + new Date(Math.abs(offset)).toISOString().slice(11, 16),
  };
}

/** `writtenAt` is absent if there is no log. */
export async function readLogClock(directory: string, encoding: string): Promise<Clock & { writtenAt?: number }> {
  const path = join(directory, LOG_PATH);
  const latest = await stat(path).catch(() => undefined);
  if (!latest) return OUR_CLOCK;
  let lastLine: string | undefined;
  for await (const { time } of linesOf(path, encoding, Math.max(0, latest.size - TAIL_BYTES))) lastLine = time;
  return { ...clockOf(lastLine, latest.mtimeMs), writtenAt: latest.mtimeMs };
}
