import { callTool, Failure, type OutputOf } from '@lodewright/contracts';
import { type Abandoning, Bus, SettingsStore } from '@lodewright/service';
import { findTool } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { ServerResponse } from 'node:http';
import { Counter, Gauge } from 'prom-client';
import type { z } from 'zod';

const inFlight = new Gauge({ name: 'lodewright_gateway_calls_in_flight', help: 'Tool calls that wait for an answer' });
const shed = new Counter({
  name: 'lodewright_gateway_shed_total',
  help: 'Tool calls that were turned away for load',
  labelNames: ['server'],
});

/** The same request, which may be sent again if its replica dies. */
const callReadTool = { ...callTool, effect: 'read' as const };

/** Aborted if the client hangs up before it has its answer. */
export function disconnectSignal(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once('close', () => response.writableEnded || controller.abort());
  return controller.signal;
}

/** Sends tool calls to the door, as many at once as there is room for. Each server has its own room, so a stalled one takes no other's. */
@Injectable()
export class ToolCalls {
  private readonly waiting = new Map<string, number>();
  private total = 0;

  constructor(
    private readonly bus: Bus,
    private readonly settings: SettingsStore,
  ) {}

  async send(
    serverId: string,
    call: z.input<typeof callTool.input>,
    abandoning: Abandoning,
  ): Promise<OutputOf<typeof callTool>> {
    const { 'max-calls': inAll, 'max-calls-per-server': forOne } = this.settings.current.gateway;
    const isFull = (this.waiting.get(serverId) ?? 0) >= forOne;
    if (isFull || this.total >= inAll) {
      shed.inc({ server: serverId });
      const [limit, key] = isFull ? [forOne, 'max-calls-per-server'] : [inAll, 'max-calls'];
      throw new Failure(
        'overloaded',
        `${limit} calls are under way, so this one was not sent. Try again in a second, or raise gateway.${key}.`,
      );
    }
    this.count(serverId, 1);
    try {
      if (findTool(call.tool)?.effect === 'read')
        return await this.bus.request(callReadTool, serverId, call, abandoning);
      // A lost connection cancels no write. Only a cancellation by its id does.
      return await this.bus.request(callTool, serverId, call, { id: abandoning.id });
    } finally {
      this.count(serverId, -1);
    }
  }

  private count(serverId: string, change: number): void {
    this.waiting.set(serverId, (this.waiting.get(serverId) ?? 0) + change);
    inFlight.set((this.total += change));
  }
}
