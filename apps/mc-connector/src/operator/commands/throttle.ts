import { setTimeout as sleep } from 'node:timers/promises';

const TICK_MS = 50;

/** Keeps work to a share of the time, one piece at a time. A slow server answers slowly, and so gets longer rests. */
export class Throttle {
  private queue: Promise<unknown> = Promise.resolve();
  /** When all the rest that is owed will have passed. */
  private restedAt = 0;

  /** `share` is from 0 to 1. `roundTripMs` of each piece is spent on the network, while the server rests. */
  constructor(
    private readonly share: () => number,
    private readonly roundTripMs: () => number,
  ) {}

  run<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => this.paced(work));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async paced<Result>(work: () => Promise<Result>): Promise<Result> {
    const share = this.share();
    const owed = this.restedAt - performance.now();
    // Quick commands go in a burst, until they have had their share of one tick.
    if (owed > Math.max(1, TICK_MS * (1 - share))) await sleep(owed);
    const start = performance.now();
    try {
      return await work();
    } finally {
      const busyMs = Math.max(0, performance.now() - start - this.roundTripMs());
      this.restedAt = Math.max(this.restedAt, start) + busyMs / share;
    }
  }
}
