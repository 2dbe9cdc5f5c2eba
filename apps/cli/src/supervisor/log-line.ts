import { stripVTControlCharacters } from 'node:util';

export interface LogLine {
  text: string;
  /** A warning or an error, which the console shows too. */
  notable: boolean;
}

interface ServiceLine {
  level?: unknown;
  msg?: unknown;
  err?: { message?: unknown } | null;
}

// Postgres's ERROR lines are left out: they answer one query, and the service that sent it reports what matters.
const NOTABLE = /\[(WRN|ERR|FTL)\]|^(WARNING|FATAL|PANIC): |^\[[\d:]+(\] \[[^\]]*\/| )(WARN|ERROR)\]/;
const EXPECTED =
  /OFFLINE.INSECURE MODE|Plaintext passwords detected|due to administrator command|database system is (starting|shutting)/;

function parseServiceLine(line: string): ServiceLine | null {
  try {
    return line.startsWith('{') ? (JSON.parse(line) as ServiceLine) : null;
  } catch {
    return null;
  }
}

/** A log may quote a player, whose control characters must not reach the terminal. */
const printable = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .slice(0, 4_000);

/** Reads a line of a service (JSON), nats-server, Postgres or a game server. */
export function readLogLine(line: string): LogLine {
  const parsed = parseServiceLine(line);
  if (parsed) {
    const parts = new Set([parsed.msg, parsed.err?.message].filter((part) => typeof part === 'string'));
    return { text: printable([...parts].join(': ')), notable: /^(warn|error|fatal)$/.test(String(parsed.level)) };
  }
  const text = line.replace(/^\[\d+\] [\d/]+ [\d:.]+ |^[\d-]+ [\d:.]+ \S+ \[\d+\] /, '');
  return { text: printable(text), notable: NOTABLE.test(text) && !EXPECTED.test(text) };
}
