import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { ServerConfig } from '../../server/config/server-config.ts';

/** Half of what a message may hold. */
const MAX_BYTES = 500_000;

/** Each kept item's SNBT again, in the connector's bucket: a backup holds that, and not the world. */
@Injectable()
export class SpareCopies {
  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
  ) {}

  /** An item that is too large is left out. */
  async put(key: string, snbt: string): Promise<void> {
    const json = JSON.stringify(snbt);
    if (Buffer.byteLength(json) <= MAX_BYTES) await (await this.bucket()).put(`items.${key}`, json);
  }

  async get(key: string): Promise<string | undefined> {
    const entry = await (await this.bucket()).get(`items.${key}`);
    return entry?.operation === 'PUT' ? entry.json<string>() : undefined;
  }

  async delete(key: string): Promise<void> {
    await (await this.bucket()).delete(`items.${key}`);
  }

  private bucket(): ReturnType<Bus['bucket']> {
    return this.bus.bucket(this.config.serverId);
  }
}
