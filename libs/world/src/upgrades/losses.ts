import type { Point } from '@lodewright/minecraft';

/** Something of a build that did not arrive as it was. */
export interface Loss {
  /** A block, item or entity. The file chose it, so it may be any text. */
  id: string;
  /** What became of it, in our own words. */
  why: string;
  /** The state or the field that it is about, as the file has it. */
  detail?: string;
  count: number;
  /** Of the first. */
  at: Point;
}

/** Sums up losses of one kind. */
export class Losses {
  private readonly byKind = new Map<string, Loss>();

  add(loss: Loss): void {
    const key = JSON.stringify([loss.id, loss.why, loss.detail]);
    const known = this.byKind.get(key);
    if (known) known.count += loss.count;
    else this.byKind.set(key, { ...loss });
  }

  /** The commonest first. */
  get all(): Loss[] {
    return [...this.byKind.values()].sort((a, b) => b.count - a.count);
  }
}
