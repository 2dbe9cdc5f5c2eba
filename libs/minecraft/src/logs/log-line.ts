import { stripFormatting } from '../text/plain-text.ts';

export type LogLevel = 'TRACE' | 'DEBUG' | 'INFO' | 'WARN' | 'ERROR' | 'FATAL';

export interface LogLine {
  /** `HH:MM:SS` on the server's clock. */
  time: string;
  level: LogLevel;
  /** Absent from Paper's console. */
  thread?: string;
  /** Forge, NeoForge and Fabric in development name it. */
  logger?: string;
  /** Without ANSI colours and `§` codes. */
  message: string;
}

const LEVEL = '(?<level>TRACE|DEBUG|INFO|WARN|ERROR|FATAL)';
// Forge puts a date first, with the month in the server's language.
const TIME = String.raw`(?:[^\s\]]{1,24} )?(?<time>\d\d:\d\d:\d\d)(?:[.,]\d{1,3})?`;
const LOGGER = String.raw`(?::| \[(?<logger>[^\]]{0,300})\]:| \((?<mod>[^)]{1,200})\))`;
// The thread is matched lazily, so that a header imitated later in the line stays part of the message.
const FILE_HEADER = new RegExp(String.raw`^\[${TIME}\] \[(?<thread>.{0,200}?)/${LEVEL}\]${LOGGER}(?: |$)`);
const CONSOLE_HEADER = new RegExp(String.raw`^\[${TIME} ${LEVEL}\]:(?: |$)`);

/** Splits off a line's header. Undefined for a line with none, such as a stack frame. */
export function parseLogLine(line: string): LogLine | undefined {
  // A console copy may colour the header too.
  const text = line.includes('\u001b') ? stripFormatting(line) : line;
  const header = FILE_HEADER.exec(text) ?? CONSOLE_HEADER.exec(text);
  if (!header?.groups) return undefined;
  const { time = '', level, thread, logger, mod } = header.groups;
  return {
    time,
    level: level as LogLevel,
    thread,
    logger: (logger ?? mod)?.replace(/\/$/, ''),
    message: stripFormatting(text.slice(header[0].length)),
  };
}
