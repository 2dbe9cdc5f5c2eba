import { printableLine, printableLines } from './plain-text.ts';

/** The game takes 256 UTF-16 units in a line. The rest is room for `/msg NAME `. */
const PIECE_LENGTH = 230;
const MAX_PIECES = 8;

/** Whether a name stands for one player in a command. A player in offline mode can be called `@a`. */
export const canBeWhisperedTo = (name: string): boolean => /^\.?\w{1,16}$/.test(name);

/** Text in as few lines of a player's chat as hold it, cut between words where it can be. */
export function splitForChat(text: string): string[] {
  const lines = printableLines(text).split('\n');
  let rest = lines
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join(' | ');
  const pieces: string[] = [];
  while (rest.length > PIECE_LENGTH) {
    const head = rest.slice(0, PIECE_LENGTH - '...'.length).replace(/\p{Cs}$/u, '');
    if (pieces.length === MAX_PIECES - 1) return [...pieces, `${head}...`];
    const space = head.lastIndexOf(' ');
    const end = space > PIECE_LENGTH / 2 ? space : head.length;
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return rest === '' ? pieces : [...pieces, rest];
}

/** What a client types to say one piece to all, or to one player. No text makes it another command. */
export function chatLine(piece: string, player?: string): string {
  // Servers trim a line before they look for the slash, and kick for a control character or a section sign.
  const text = printableLine(piece.slice(0, PIECE_LENGTH)).replaceAll('§', '').trim();
  // Plugins and other bots take commands that start with the other marks.
  if (player === undefined) return /^[/!.#]/.test(text) ? `> ${text}` : text;
  if (!canBeWhisperedTo(player)) throw new RangeError('That name cannot be whispered to');
  // With cheats allowed, the game would expand a selector.
  return `/msg ${player} ${text.replace(/@(?=[aenprs])/g, '＠')}`;
}
