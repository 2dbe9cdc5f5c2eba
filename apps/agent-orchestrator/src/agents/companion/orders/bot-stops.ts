import { haltBody, type InputOf, type OutputOf, stopBot } from '@lodewright/contracts';
import { Bus, Handles, type Origin, toFailure } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { Audit } from '../../../door/audit/audit.ts';
import { Contexts } from '../../../door/contexts/contexts.ts';
import { RunsService } from '../../../runs/runs.service.ts';

/** A stop is no tool, since no model may halt another's work, but it is audited as one. */
@Controller()
export class BotStops {
  constructor(
    private readonly contexts: Contexts,
    private readonly audit: Audit,
    private readonly runs: RunsService,
    private readonly bus: Bus,
  ) {}

  @Handles(stopBot)
  async stop({ bot, principal }: InputOf<typeof stopBot>, { serverId }: Origin): Promise<OutputOf<typeof stopBot>> {
    const context = await this.contexts.open({ kind: 'rest', serverId, principal });
    const call = { context, tool: 'stop_bot', input: {}, startedAt: performance.now() };
    const id = await this.audit.begin(call);
    try {
      // The order ends first, or its brain would start the next job.
      await this.runs.cancel({ serverId, mode: 'game-brain', status: 'running' });
      await this.bus.request(haltBody, serverId, { bot });
    } catch (error) {
      await this.audit.end(call, id, toFailure(error).toJSON());
      throw error;
    }
    await this.audit.end(call, id, undefined);
    return {};
  }
}
