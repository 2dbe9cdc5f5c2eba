import { log } from '@lodewright/service';

const AFTER_FAILURE_MS = 1_000;

/** Repeats a look at the game, and lets others take a turn between two looks. */
export class Poller {
  private timer?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  /** `look` returns how long to wait before the next. */
  constructor(private readonly look: () => Promise<number>) {
    this.schedule(0);
  }

  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private schedule(waitMs: number): void {
    const failed = (error: Error): number => {
      log.debug(`The game could not be watched for rules: ${error.message}`);
      return AFTER_FAILURE_MS;
    };
    const next = (): void =>
      void this.inTurn(this.look)
        .catch(failed)
        .then((wait) => this.schedule(wait));
    if (!this.isStopped) this.timer = setTimeout(next, waitMs).unref();
  }
}
