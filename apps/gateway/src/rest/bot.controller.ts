import { getTrail, haltBody, nothing, type OutputOf, stopBot } from '@lodewright/contracts';
import { Bus, log } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

@Controller()
export class BotController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/bot/trail', {
    role: 'viewer',
    summary: 'List where the bot has been',
    returns: getTrail.output,
  })
  getBotTrail(@TheCall() { server }: Call): Promise<OutputOf<typeof getTrail>> {
    return this.bus.request(getTrail, server, {});
  }

  @Endpoint('POST /v1/servers/{server}/bot/stop', {
    role: 'operator',
    summary: "Halt the bot, whoever started its job, and end the companion's task",
    returns: nothing,
  })
  async stopBot(@TheCall() { bearer, server }: Call): Promise<object> {
    try {
      return await this.bus.request(stopBot, server, { principal: bearer.principal });
    } catch (error) {
      // The body halts even while agent-orchestrator or Postgres is away.
      log.warn({ server, by: bearer.tokenId }, 'Halting the bot directly');
      await this.bus.request(haltBody, server, {});
      throw error;
    }
  }
}
