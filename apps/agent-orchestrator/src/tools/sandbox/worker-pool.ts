import { Worker } from 'node:worker_threads';

const MAX_IDLE = 8;
const IDLE_MS = 60_000;

/** Threads for scripts. Starting one takes longer than most scripts run, so they wait here, each with a fresh sandbox. */
export class WorkerPool {
  private readonly idle: { worker: Worker; expiry: NodeJS.Timeout }[] = [];
  private keepsOne = false;

  take(): Worker {
    const waiting = this.idle.pop();
    clearTimeout(waiting?.expiry);
    return waiting?.worker ?? this.start();
  }

  /** Only a worker whose script has ended by itself can be given another. */
  release(worker: Worker, isReusable: boolean): void {
    if (isReusable && this.idle.length < MAX_IDLE) return this.keep(worker);
    void worker.terminate();
    if (this.keepsOne) this.keepOneReady(true);
  }

  /** For rules, which must answer at once after any pause. */
  keepOneReady(isWanted: boolean): void {
    this.keepsOne = isWanted;
    if (isWanted && this.idle.length === 0) this.keep(this.start());
  }

  private keep(worker: Worker): void {
    const expire = (): void => {
      if (this.keepsOne && this.idle.length === 1) expiry.refresh();
      else this.drop(worker);
    };
    const expiry = setTimeout(expire, IDLE_MS).unref();
    this.idle.push({ worker, expiry });
  }

  private start(): Worker {
    const worker = new Worker(new URL('run-script.js', import.meta.url), {
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: 128 },
    });
    return worker.on('error', () => this.drop(worker));
  }

  private drop(worker: Worker): void {
    const index = this.idle.findIndex((waiting) => waiting.worker === worker);
    if (index >= 0) clearTimeout(this.idle.splice(index, 1)[0]?.expiry);
    void worker.terminate();
  }
}
