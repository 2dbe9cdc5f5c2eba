/** Where a game sends word of its open world, every 1.5 s. */
export const LAN_GROUP = '224.0.2.60';
export const LAN_PORT = 4445;
/** The game's own listener reads no more. */
const MAX_BYTES = 1_024;

// The world's name is the player's, and may itself hold these marks. So the port is read from the end.
const ANNOUNCEMENT = /^\[MOTD\].*\[\/MOTD\]\[AD\](\d{1,5})\[\/AD\]$/s;

/** The port in `[MOTD]Steve - My World[/MOTD][AD]51234[/AD]`. Undefined for anything else. */
export function announcedPort(datagram: Buffer): number | undefined {
  if (datagram.length > MAX_BYTES) return undefined;
  const port = Number(ANNOUNCEMENT.exec(datagram.toString('utf8'))?.[1]);
  return port >= 1 && port <= 65_535 ? port : undefined;
}
