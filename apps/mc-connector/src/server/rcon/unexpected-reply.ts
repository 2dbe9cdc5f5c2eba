import { Failure } from '@lodewright/contracts';

/** The reply itself stays out of the message: it may be anybody's text. */
export function unexpectedReply(command: string): Failure {
  return new Failure(
    'unexpected_reply',
    `The server's reply to "${command}" was not the game's. Another RCON client may have mixed into it, or a plugin changed it. Try again.`,
  );
}
