import { Failure } from '@lodewright/contracts';

// The game counts 20 for a line, takes off 1 each tick, and kicks above 200. This pace is safe down to 14 ticks a second.
const BURST = 4;
const LINE_MS = 1_500;
const MAX_WAITING = 24;

/** One bot's lines. Listeners take turns, so that a player who asks for much keeps no other waiting. */
export class ChatQueue {
  /** By player, with undefined for all. */
  private readonly waiting = new Map<string | undefined, string[]>();
  /** When the game will have forgotten all that was sent. */
  private clearAt = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly send: (piece: string, player: string | undefined) => void) {}

  add(pieces: string[], player: string | undefined): void {
    const all = [...(this.waiting.get(player) ?? []), ...pieces];
    if (all.length > MAX_WAITING)
      throw new Failure('busy', `The bot has too much to say: ${MAX_WAITING} lines may wait. Try again in a minute.`);
    if (all.length > 0) this.waiting.set(player, all);
    this.flush();
  }

  private flush(): void {
    clearTimeout(this.timer);
    // One that is put back comes round again, after the others.
    for (const [player, [piece = '', ...rest]] of this.waiting) {
      const now = performance.now();
      const waitMs = this.clearAt - now - (BURST - 1) * LINE_MS;
      if (waitMs > 0) return void (this.timer = setTimeout(() => this.flush(), Math.ceil(waitMs)).unref());
      this.clearAt = Math.max(this.clearAt, now) + LINE_MS;
      this.waiting.delete(player);
      if (rest.length > 0) this.waiting.set(player, rest);
      this.send(piece, player);
    }
  }
}
