import {
  Failure,
  getServerStatus,
  haltBody,
  type InputOf,
  listTasks,
  type OutputOf,
  type Principal,
  stopBot,
  stopTask,
} from '@lodewright/contracts';
import { Bus, Handles, type Origin, toFailure } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { Audit } from '../../../door/audit/audit.ts';
import { Contexts } from '../../../door/contexts/contexts.ts';
import { Prisma } from '../../../generated/client.ts';
import { RunsService } from '../../../runs/runs.service.ts';
import { OrderQueue } from '../orders/order-queue.ts';
import { OrderScheduler } from './order-scheduler.ts';

/** What a person sees of the companion's queue, and their ways to stop it. */
@Controller()
export class BotControls {
  constructor(
    private readonly contexts: Contexts,
    private readonly audit: Audit,
    private readonly runs: RunsService,
    private readonly bus: Bus,
    private readonly orders: OrderQueue,
    private readonly scheduler: OrderScheduler,
  ) {}

  @Handles(listTasks)
  async tasks(_input: object, { serverId }: Origin): Promise<OutputOf<typeof listTasks>> {
    const items = (await this.orders.open(serverId)).map(({ id, title, principal, waiting, runId, createdAt }) => ({
      id,
      title,
      principal: principal as Principal,
      status: waiting ? ('queued' as const) : ('running' as const),
      run: runId,
      createdAt: createdAt.toISOString(),
    }));
    return { items, next: null };
  }

  @Handles(stopBot)
  stopBot({ bot, principal }: InputOf<typeof stopBot>, { serverId }: Origin): Promise<OutputOf<typeof stopBot>> {
    return this.audited({ serverId, principal }, 'stop_bot', { bot }, async () => {
      // The order ends first, or its brain would start the next job.
      const { bots } = await this.bus.request(getServerStatus, serverId, {}).catch(() => ({ bots: [] }));
      const further = bots.slice(1).find(({ name }) => name.toLowerCase() === bot?.toLowerCase())?.name;
      const isKnown = further ?? (bot === undefined || bot.toLowerCase() === bots[0]?.name.toLowerCase());
      const ofBot = { path: ['bot'], equals: further ?? Prisma.AnyNull };
      if (isKnown) await this.runs.cancel({ serverId, mode: 'game-brain', status: 'running', principal: ofBot });
      await this.bus.request(haltBody, serverId, { bot });
    });
  }

  @Handles(stopTask)
  stopTask({ id, principal }: InputOf<typeof stopTask>, { serverId }: Origin): Promise<OutputOf<typeof stopTask>> {
    return this.audited({ serverId, principal }, 'stop_task', { id }, async () => {
      const order = (await this.orders.open(serverId)).find((open) => open.id === id);
      if (!order) throw new Failure('conflict', 'That task is not in the queue, so it has ended already.');
      await this.scheduler.drop(order);
      this.scheduler.wake(serverId);
    });
  }

  /** A stop is no tool, since no model may halt another's work, but it is audited as one. */
  private async audited(
    caller: { serverId: string; principal: Principal },
    tool: string,
    input: object,
    stop: () => Promise<void>,
  ): Promise<Record<string, never>> {
    const context = await this.contexts.open({ kind: 'rest', ...caller });
    const call = { context, tool, input, startedAt: performance.now() };
    const id = await this.audit.begin(call);
    try {
      await stop();
    } catch (error) {
      await this.audit.end(call, id, toFailure(error).toJSON());
      throw error;
    }
    await this.audit.end(call, id, undefined);
    return {};
  }
}
