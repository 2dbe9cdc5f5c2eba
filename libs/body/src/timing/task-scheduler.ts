/** A higher rank takes the body from a lower one. */
export const RANK = { idle: 0, job: 1, comfort: 2, gesture: 3, fight: 4, flight: 5, sleep: 6, survival: 7 } as const;

const INTERRUPTED = new Error('Something more urgent took the body');

/**
 * Gives the body to one piece of work at a time. Interrupted work is started again once the body is free, so it
 * must take up from what the world shows, and keep anything else that it needs outside the function.
 */
export class TaskScheduler {
  private readonly claims: { rank: number }[] = [];
  private holder?: { rank: number; controller: AbortController };
  private wakers: (() => void)[] = [];

  /** `release` runs after every turn, however it ended. */
  constructor(private readonly release: () => void) {}

  /** The highest rank that has or wants the body, or -1. */
  get rank(): number {
    return Math.max(-1, ...this.claims.map(({ rank }) => rank));
  }

  async take<Result>(
    rank: number,
    cancel: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const claim = { rank };
    let controller = new AbortController();
    const onCancel = (): void => {
      controller.abort(cancel.reason);
      this.wake();
    };
    this.claims.push(claim);
    cancel.addEventListener('abort', onCancel);
    if (this.holder && this.holder.rank < rank) this.holder.controller.abort(INTERRUPTED);
    try {
      for (;;) {
        while (!cancel.aborted && (this.holder || this.claims.find((other) => other.rank === this.rank) !== claim)) {
          await new Promise<void>((resolve) => this.wakers.push(resolve));
        }
        cancel.throwIfAborted();
        controller = new AbortController();
        this.holder = { rank, controller };
        try {
          return await work(controller.signal);
        } catch (error) {
          if (error !== INTERRUPTED) throw error;
        } finally {
          this.holder = undefined;
          this.release();
          this.wake();
        }
      }
    } finally {
      cancel.removeEventListener('abort', onCancel);
      this.claims.splice(this.claims.indexOf(claim), 1);
      this.wake();
    }
  }

  private wake(): void {
    for (const waker of this.wakers.splice(0)) waker();
  }
}
