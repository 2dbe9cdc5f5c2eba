import { Failure } from '@lodewright/contracts';
import { LRUCache } from 'lru-cache';
import type { Envelope } from './envelope.ts';

export const callerGone = (): Failure => new Failure('cancelled', 'Its caller stopped waiting.');

/** The calls here that can be given up. Each is stopped when its caller gives it up, or would have by now. */
export class OpenCalls {
  private readonly controllers = new Map<string, AbortController>();
  /** A cancellation can overtake its call. */
  private readonly early = new LRUCache<string, true>({ max: 1_000, ttl: 5_000 });

  async run<Result>(call: Envelope['abandonable'], work: (signal?: AbortSignal) => Promise<Result>): Promise<Result> {
    if (!call) return work();
    const controller = new AbortController();
    if (this.early.has(call.id)) controller.abort(callerGone());
    const timer = setTimeout(() => controller.abort(callerGone()), call.timeoutMs);
    this.controllers.set(call.id, controller);
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(timer);
      this.controllers.delete(call.id);
    }
  }

  abandon(id: string): void {
    const controller = this.controllers.get(id);
    if (controller) controller.abort(callerGone());
    else this.early.set(id, true);
  }
}
