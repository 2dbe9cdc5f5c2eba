import { type Position, positionKey } from '../world/position.ts';

/** More wait for the next tick, so that a flood cannot hold up the server. */
const MAX_PER_TICK = 512;
const MAX_WAITING = 65_536;

/** Blocks that asked to be looked at again: fluids, and those that fall. */
export class Schedule {
  private readonly waiting = new Map<string, { at: Position; due: number }>();

  add(at: Position, due: number): void {
    const key = positionKey(at);
    if (!this.waiting.has(key) && this.waiting.size < MAX_WAITING) this.waiting.set(key, { at, due });
  }

  takeDue(now: number): Position[] {
    const taken: Position[] = [];
    for (const [key, { at, due }] of this.waiting) {
      if (due > now) continue;
      this.waiting.delete(key);
      if (taken.push(at) === MAX_PER_TICK) break;
    }
    return taken;
  }
}
