import { chunkKey, chunkOf, chunkOfKey, type Position, positionKey } from '../world/position.ts';

/** More wait for the next tick, so that a flood cannot hold up the server. */
const MAX_PER_TICK = 512;
const MAX_WAITING = 65_536;
const WAKE_TICKS = 5;

interface Entry {
  at: Position;
  due: number;
}

/** Blocks that asked to be looked at again: fluids, leaves, and those that fall. */
export class Schedule {
  private readonly waiting = new Map<string, Entry>();
  /** By chunk. The game saves a chunk's scheduled ticks with it, and carries on when it is loaded again. */
  private readonly unloaded = new Map<string, Position[]>();

  add(at: Position, due: number): void {
    const key = positionKey(at);
    if (!this.waiting.has(key) && this.waiting.size < MAX_WAITING) this.waiting.set(key, { at, due });
  }

  within(low: Position, high: Position): Entry[] {
    return [...this.waiting.values()].filter(({ at }) =>
      (['x', 'y', 'z'] as const).every((axis) => at[axis] >= low[axis] && at[axis] <= high[axis]),
    );
  }

  takeDue(now: number, isLoaded: (chunk: [number, number]) => boolean): Position[] {
    if (now % WAKE_TICKS === 0)
      for (const [key, positions] of this.unloaded) {
        if (!isLoaded(chunkOfKey(key))) continue;
        this.unloaded.delete(key);
        for (const at of positions) this.add(at, now);
      }
    const taken: Position[] = [];
    for (const [key, { at, due }] of this.waiting) {
      if (due > now) continue;
      this.waiting.delete(key);
      if (!isLoaded(chunkOf(at))) this.putAside(at);
      else if (taken.push(at) === MAX_PER_TICK) break;
    }
    return taken;
  }

  private putAside(at: Position): void {
    const key = chunkKey(...chunkOf(at));
    const positions = this.unloaded.get(key) ?? [];
    positions.push(at);
    this.unloaded.set(key, positions);
  }
}
