import type { JobOrder } from '@lodewright/body';
import { Failure, getMemory, plainWording, type Principal } from '@lodewright/contracts';
import { Tool, Tools } from '@lodewright/service';
import {
  type Caller,
  JOB_TOOLS,
  jobCancel,
  jobStatus,
  type JobView,
  type ToolDefinition,
  type ToolInput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Players } from '../../game/players/players.ts';
import { WorldMemory } from '../../game/world/world-memory.ts';
import { starterOf } from '../jobs/job-record.ts';
import { BotRegistry } from '../registry/bot-registry.ts';

/** Even with no wait, a job that cannot begin is reported as failed and not as running. */
const FIRST_LOOK_MS = 150;

interface JobArguments {
  bot?: string;
  waitSeconds: number;
  player?: string;
  memory?: string | number;
}

/** Turns names of players and memories into what the body understands, and starts the job. */
@Injectable()
export class JobTools {
  constructor(
    private readonly bots: BotRegistry,
    private readonly memory: WorldMemory,
    private readonly players: Players,
  ) {}

  @Tools(JOB_TOOLS)
  async start(
    { bot, waitSeconds, player, memory, ...rest }: JobArguments,
    caller: Caller,
    tool: ToolDefinition,
  ): Promise<JobView> {
    const { jobs } = this.bots.get(bot);
    const playerUuid = player === undefined ? undefined : (await this.players.named(player)).uuid;
    const input = { ...rest, playerUuid, ...(memory !== undefined && (await this.placeOf(memory, caller.principal))) };
    const deadline = Date.now() + waitSeconds * 1000;
    const id = await jobs.start({ kind: tool.name, input } as JobOrder, starterOf(caller));
    return jobs.status(id, Math.max(FIRST_LOOK_MS, deadline - Date.now()));
  }

  @Tool(jobStatus)
  status({ bot, id, waitSeconds }: ToolInput<typeof jobStatus>, { principal }: Caller): Promise<JobView> {
    return this.bots.get(bot).jobs.status(id, waitSeconds * 1000, principal);
  }

  @Tool(jobCancel)
  cancel({ bot, id }: ToolInput<typeof jobCancel>, caller: Caller): Promise<JobView> {
    return this.bots.get(bot).jobs.cancel(id, caller);
  }

  private async placeOf(memory: string | number, reader: Principal): Promise<object> {
    const which = typeof memory === 'number' ? { id: memory } : { shelf: 'named' as const, name: memory };
    const { place, value } = await this.memory.ask(getMemory, { which, reader });
    if (!place) throw new Failure('invalid_input', 'That memory has no position. Give x and z.');
    // The middle of an area may be in the air or in the ground.
    const isArea = (value?.location as { from?: unknown } | undefined)?.from !== undefined;
    return { ...place, y: isArea ? undefined : place.y, dimension: plainWording(place.dimension) };
  }
}
