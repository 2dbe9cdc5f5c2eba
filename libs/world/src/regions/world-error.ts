/** A saved world cannot be read. The message says why, and what to do. */
export class WorldError extends Error {
  override readonly name = 'WorldError';
}
