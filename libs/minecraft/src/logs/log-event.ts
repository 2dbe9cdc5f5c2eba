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
/** Multiverse puts the world's name first. With a space after the bracket, the line would be a `say` or a plugin's. */
const PREFIXED_CHAT = /^(?:\[Not Secure\] )?(?:\[[^[\]:]{1,64}\]){1,3}<((?:[^[\]>]|\[[^[\]>]{0,40}\]){1,100})> (.*)$/s;
const COMMAND = /^(\S{1,32}) issued server command: \/(.*)$/s;
// Unlike "joined the game", these two carry the account name, and plugins do not reword them.
const JOINED = /^(\S{1,32}?)\[(?:\S{1,100}|IP hidden|<ip address withheld>)\] logged in with entity id /;
const LEFT = /^(\S{1,32}) lost connection: /;
const STARTING = /^Starting minecraft server version (.*)$/;

/**
 * `[Name] text` and `[Name: feedback]` would read as prefixed chat if the name held `]<`, as a mob's can. So off Paper's
 * chat thread, a line with a bracket that could close such a name is not taken.
 */
function prefixedChat(message: string, thread: string | undefined): RegExpExecArray | null {
  const mayHideName = /\](?: |$)/s.test(message.slice(message.indexOf('<')));
  return mayHideName && !thread?.startsWith('Async Chat Thread') ? null : PREFIXED_CHAT.exec(message);
}

/** What a line reports. Every pattern is anchored, since chat can quote any of them. */
export function parseLogEvent({ level, message, thread }: LogLine): LogEvent | undefined {
  if (level !== 'INFO') return undefined;
  const chat = CHAT.exec(message) ?? prefixedChat(message, thread);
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
