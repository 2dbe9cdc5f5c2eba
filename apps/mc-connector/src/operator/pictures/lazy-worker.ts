import { once } from 'node:events';
import { type ResourceLimits, Worker } from 'node:worker_threads';

const TIME_LIMIT_MS = 30_000;
const IDLE_MS = 60_000;

/** A thread that answers one request at a time, and lives only while it is in use. */
export class LazyWorker {
  private worker?: Worker;
  private idle?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();

  /** `file` is an entry beside the bundle. */
  constructor(
    private readonly file: string,
    private readonly tooSlow: () => Error,
    private readonly limits?: ResourceLimits,
  ) {}

  ask<Answer>(request: unknown): Promise<Answer> {
    const turn = this.queue.then(() => this.send<Answer>(request));
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  stop(): void {
    clearTimeout(this.idle);
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private async send<Answer>(request: unknown): Promise<Answer> {
    clearTimeout(this.idle);
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    this.worker ??= new Worker(new URL(this.file, import.meta.url), { env: {}, resourceLimits: this.limits });
    try {
      this.worker.postMessage(request);
      const [answer] = (await once(this.worker, 'message', { signal })) as [Answer];
      this.idle = setTimeout(() => this.stop(), IDLE_MS);
      return answer;
    } catch (error) {
      this.stop();
      throw signal.aborted ? this.tooSlow() : error;
    }
  }
}
