import {
  getLastJob,
  getTrail,
  haltBody,
  listTasks,
  nothing,
  type OutputOf,
  stopBot,
  stopTask,
  taskChoiceSchema,
} from '@lodewright/contracts';
import { Bus, log } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { taskFor } from '../http/redaction.ts';

const botQuery = z.strictObject({
  bot: z.string().min(1).max(16).optional().describe("A bot's username; by default the first"),
});
type BotCall = Call<never, typeof botQuery>;

@Controller()
export class BotController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/bot/trail', {
    role: 'viewer',
    summary: 'List where the bot has been',
    query: botQuery,
    returns: getTrail.output,
  })
  getBotTrail(@TheCall() { server, query }: BotCall): Promise<OutputOf<typeof getTrail>> {
    return this.bus.request(getTrail, server, query);
  }

  @Endpoint('GET /v1/servers/{server}/bot/job', {
    role: 'viewer',
    summary: "Show the bot's running job, or else its last",
    query: botQuery,
    returns: getLastJob.output,
  })
  getBotJob(@TheCall() { server, query }: BotCall): Promise<OutputOf<typeof getLastJob>> {
    return this.bus.request(getLastJob, server, query);
  }

  @Endpoint('GET /v1/servers/{server}/bot/tasks', {
    role: 'viewer',
    summary: "List the companion's tasks, in the order that it works in",
    returns: listTasks.output,
  })
  async listBotTasks(@TheCall() { bearer, server }: Call): Promise<OutputOf<typeof listTasks>> {
    const { items, next } = await this.bus.request(listTasks, server, {});
    return { items: items.map((task) => taskFor(bearer, task)), next };
  }

  @Endpoint('POST /v1/servers/{server}/bot/tasks/stop', {
    role: 'operator',
    summary: "End one of the companion's tasks, whether it runs or waits",
    body: taskChoiceSchema,
    returns: nothing,
  })
  stopBotTask(@TheCall() { bearer, server, body }: Call<typeof taskChoiceSchema>): Promise<object> {
    return this.bus.request(stopTask, server, { ...body, principal: bearer.principal });
  }

  @Endpoint('POST /v1/servers/{server}/bot/stop', {
    role: 'operator',
    summary: "Halt the bot, whoever started its job, and end the companion's task",
    query: botQuery,
    returns: nothing,
  })
  async stopBot(@TheCall() { bearer, server, query }: BotCall): Promise<object> {
    try {
      return await this.bus.request(stopBot, server, { ...query, principal: bearer.principal });
    } catch (error) {
      // The body halts even while agent-orchestrator or Postgres is away.
      log.warn({ server, by: bearer.tokenId }, 'Halting the bot directly');
      await this.bus.request(haltBody, server, query);
      throw error;
    }
  }
}
