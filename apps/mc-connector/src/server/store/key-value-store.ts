import { Failure } from '@lodewright/contracts';
import { Bus, log } from '@lodewright/service';
import type { KV } from '@nats-io/kv';
import { Injectable } from '@nestjs/common';
import { ServerConfig } from '../config/server-config.ts';

const READ_AT_ONCE = 100;

/** JSON in the connector's bucket. */
@Injectable()
export class KeyValueStore {
  private bucket?: KV;

  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
  ) {}

  put(key: string, value: unknown): Promise<unknown> {
    const json = JSON.stringify(value);
    return this.using((bucket) => bucket.put(key, json));
  }

  async get<Value>(key: string): Promise<Value | null> {
    const entry = await this.using((bucket) => bucket.get(key));
    return entry?.operation === 'PUT' ? entry.json<Value>() : null;
  }

  delete(key: string): Promise<void> {
    return this.using((bucket) => bucket.delete(key));
  }

  all<Value>(pattern: string): Promise<Value[]> {
    return this.using(async (bucket) => {
      const keys: string[] = [];
      for await (const key of await bucket.keys(pattern)) keys.push(key);
      const values: Value[] = [];
      while (keys.length > 0) {
        const entries = await Promise.all(keys.splice(0, READ_AT_ONCE).map((key) => bucket.get(key)));
        values.push(...entries.flatMap((entry) => (entry?.operation === 'PUT' ? [entry.json<Value>()] : [])));
      }
      return values;
    });
  }

  private async using<Result>(work: (bucket: KV) => Promise<Result>): Promise<Result> {
    try {
      return await work((this.bucket ??= await this.bus.bucket(this.config.serverId)));
    } catch (error) {
      this.bucket = undefined;
      log.warn(`The connector's bucket cannot be reached: ${String(error)}`);
      throw new Failure(
        'unavailable',
        'The journal of edits and jobs is in NATS, which did not answer. Check that it runs and that its disk is not full, then try again.',
      );
    }
  }
}
