import { cancelRun, getTrail, haltBody, listRuns, nothing, type OutputOf, PLATFORM } from '@lodewright/contracts';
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
    log.info({ server, by: bearer.tokenId }, 'Stopping the bot');
    // The task ends first, or its brain would start the next job. The body halts even if that fails.
    await this.endTask(server).finally(() => this.bus.request(haltBody, server, {}));
    return {};
  }

  private async endTask(server: string): Promise<void> {
    const servers = [server];
    const { items } = await this.bus.request(listRuns, PLATFORM, { servers, mode: 'game-brain', status: 'running' });
    for (const { id } of items) await this.bus.request(cancelRun, PLATFORM, { id, servers });
  }
}
