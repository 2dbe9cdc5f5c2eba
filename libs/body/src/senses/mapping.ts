import { LRUCache } from 'lru-cache';
import type { Body } from '../body/body.ts';
import { surveyAround } from './survey.ts';

/** In chunks. */
const RADIUS = 4;
const FRESH_MS = 10 * 60_000;

/** Adds to the map what the bot passes in the course of its jobs. */
export class Mapping {
  private readonly recent = new LRUCache<string, true>({ max: 4_096, ttl: FRESH_MS });
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly body: Body) {}

  /** Resolves, with the number of chunks that the map lacked, once all that is near is stored. */
  update(): Promise<number> {
    const updated = this.queue.then(() => this.record());
    this.queue = updated.catch(() => undefined);
    return updated;
  }

  private async record(): Promise<number> {
    const { body, recent } = this;
    const update = await surveyAround(body, RADIUS, (x, z) => recent.has(`${body.dimension} ${x} ${z}`));
    if (update.chunks.length === 0) return 0;
    const { newChunks } = await body.connector.ask('record', update);
    for (const { x, z } of update.chunks) recent.set(`${update.dimension} ${x} ${z}`, true);
    return newChunks;
  }
}
