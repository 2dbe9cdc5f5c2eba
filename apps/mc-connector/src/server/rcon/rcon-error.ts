export type RconErrorCode =
  /** No connection: nothing was sent. */
  | 'not_configured'
  | 'rcon_disabled'
  | 'server_down'
  | 'unknown_host'
  | 'wrong_password'
  | 'not_rcon'
  | 'silent'
  /** This command was not sent. */
  | 'invalid_command'
  | 'busy'
  /** It was sent, and may have run. */
  | 'timeout'
  | 'connection_lost'
  | 'reply_too_long';

const SENT: readonly RconErrorCode[] = ['timeout', 'connection_lost', 'reply_too_long'];

/** The message is our own wording: it holds no address, password, command or reply. */
export class RconError extends Error {
  constructor(
    readonly code: RconErrorCode,
    message: string,
  ) {
    super(message);
    this.name = 'RconError';
  }

  get mayHaveRun(): boolean {
    return SENT.includes(this.code);
  }
}
