import { Failure } from '@lodewright/contracts';
import type { Envelope } from './envelope.ts';

export const callerGone = (): Failure => new Failure('cancelled', 'Its caller stopped waiting.');

/** The reads that this replica is working on. Each is stopped when its caller gives it up, or would have by now. */
export class OpenReads {
  private readonly controllers = new Map<string, AbortController>();

  async run<Result>(read: Envelope['read'], work: (signal?: AbortSignal) => Promise<Result>): Promise<Result> {
    if (!read) return work();
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(callerGone()), read.timeoutMs);
    this.controllers.set(read.id, controller);
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(timer);
      this.controllers.delete(read.id);
    }
  }

  abandon(id: string): void {
    this.controllers.get(id)?.abort(callerGone());
  }
}
