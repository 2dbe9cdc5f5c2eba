import type { Player } from '@lodewright/contracts';

/** The first message that the bot's process gets. It comes over IPC, so that nothing of it is on a command line. */
export interface JoinOrder {
  host: string;
  port: number;
  version: string;
  username: string;
  auth: 'offline' | 'microsoft';
  viewDistance: number;
  /** Where a Microsoft account's tokens are kept. */
  profilesFolder?: string;
}

export type BotReport =
  | { type: 'sign-in'; code: string; url: string }
  /** `seedHash` is all that a client is told of which world it is in. */
  | { type: 'joined'; player: Player; seedHash: string }
  /** Chat or a whisper. The server sets the UUID, so a player cannot choose it. */
  | { type: 'chat'; uuid: string; text: string; whisper: boolean }
  /** A death or an advancement. The name is the component's own, so no other text can pose as it. */
  | { type: 'announcement'; key: string; name: string; subject: string; message: string }
  | { type: 'recipes'; name: string; packet: unknown; version: string }
  /** `reason` is the server's or a library's text, and may hold an address: it is classified, and never shown. */
  | { type: 'left'; reason: string };
