import { addMemory, BODY, type MemoryContent, type OutputOf, type RequestContract } from '@lodewright/contracts';
import { Bus, retryUnavailable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { ServerConfig } from '../../server/config/server-config.ts';
import { WorldId } from './world-id.ts';

/** Asks the memory service about this world. */
@Injectable()
export class WorldMemory {
  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly world: WorldId,
  ) {}

  async ask<C extends RequestContract>(contract: C, input: Omit<z.input<C['input']>, 'worldId'>): Promise<OutputOf<C>> {
    const request = { ...input, ...(await this.world.get()) } as z.input<C['input']>;
    return this.bus.request(contract, this.config.serverId, request);
  }

  /** In the bot's name. It waits out a memory service that is down for a while. */
  async note(content: MemoryContent): Promise<void> {
    await retryUnavailable(async () => {
      const writer = { ...(await this.world.get()), principal: BODY, trust: 'operator' } as const;
      return this.bus.request(addMemory, this.config.serverId, { writer, content });
    });
  }
}
