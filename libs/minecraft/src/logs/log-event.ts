import { findVersion } from '../server/version.ts';
import type { LogLine } from './log-line.ts';

/** Whoever can get a line feed into any logged text can forge a whole line, so each of these is only a claim. */
export type LogEvent =
  | { type: 'chat'; displayName: string; text: string }
  /** Bukkit and its forks only. `command` has no slash, and may hold a password (`/login`). */
  | { type: 'command'; name: string; command: string }
  | { type: 'joined' | 'left'; name: string }
  | { type: 'starting'; version: string | undefined }
  | { type: 'started' | 'stopping' };

const CHAT = /^(?:\[Not Secure\] )?<(.{1,100}?)> (.*)$/s;
const COMMAND = /^(\S{1,32}) issued server command: \/(.*)$/s;
// Unlike "joined the game", these two carry the account name, and plugins do not reword them.
const JOINED = /^(\S{1,32}?)\[\S{1,100}\] logged in with entity id /;
const LEFT = /^(\S{1,32}) lost connection: /;
const STARTING = /^Starting minecraft server version (.*)$/;

/** What a line reports. Every pattern is anchored, since chat can quote any of them. */
export function parseLogEvent({ level, message }: LogLine): LogEvent | undefined {
  if (level !== 'INFO') return undefined;
  const chat = CHAT.exec(message);
  if (chat) return { type: 'chat', displayName: chat[1] ?? '', text: chat[2] ?? '' };
  const command = COMMAND.exec(message);
  if (command) return { type: 'command', name: command[1] ?? '', command: command[2] ?? '' };
  const joined = JOINED.exec(message)?.[1];
  if (joined) return { type: 'joined', name: joined };
  const left = LEFT.exec(message)?.[1];
  if (left) return { type: 'left', name: left };
  const starting = STARTING.exec(message)?.[1];
  if (starting) return { type: 'starting', version: findVersion(starting) };
  if (/^Done \([\d.,]+s\)!/.test(message)) return { type: 'started' };
  return /^Stopping (?:the )?server$/.test(message) ? { type: 'stopping' } : undefined;
}
