import { type JobOrder, packSite } from '@lodewright/body';
import { Failure, getMemory, plainWording, type Principal } from '@lodewright/contracts';
import { printPoint } from '@lodewright/minecraft';
import { Tool, Tools } from '@lodewright/service';
import {
  type Caller,
  JOB_TOOLS,
  jobCancel,
  jobStatus,
  type JobView,
  placeStructure,
  type ToolDefinition,
  type ToolInput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Players } from '../../game/players/players.ts';
import { WorldMemory } from '../../game/world/world-memory.ts';
import { Designs } from '../../operator/designs/designs.ts';
import { starterOf } from '../jobs/job-record.ts';
import type { Bot } from '../registry/bot-factory.ts';
import { Crews } from '../crews/crews.ts';
import { BotRegistry } from '../registry/bot-registry.ts';

/** Even with no wait, a job that cannot begin is reported as failed and not as running. */
const FIRST_LOOK_MS = 150;

const LOSSES_NAMED = 8;

interface JobArguments {
  bot?: string;
  bots?: string[];
  waitSeconds: number;
  player?: string;
  memory?: string | number;
}

/** Turns names of players and memories into what the body understands, and starts the job. */
@Injectable()
export class JobTools {
  constructor(
    private readonly bots: BotRegistry,
    private readonly crews: Crews,
    private readonly memory: WorldMemory,
    private readonly players: Players,
    private readonly designs: Designs,
  ) {}

  @Tools(JOB_TOOLS)
  async start(
    { bots = [], bot = bots[0], waitSeconds, player, memory, ...rest }: JobArguments,
    caller: Caller,
    tool: ToolDefinition,
  ): Promise<JobView> {
    const { jobs } = this.bots.get(bot);
    const playerUuid = player === undefined ? undefined : (await this.players.named(player)).uuid;
    const given =
      tool === placeStructure ? await this.siteOrderOf(rest as ToolInput<typeof placeStructure>, bot) : rest;
    const input = { ...given, playerUuid, ...(memory !== undefined && (await this.placeOf(memory, caller.principal))) };
    const deadline = Date.now() + waitSeconds * 1000;
    // A task that waited in the queue may name a bot that a reload has removed since.
    const isGone = (name: string): boolean =>
      caller.principal.role === 'companion' && !this.bots.all.some(({ connection }) => connection.name === name);
    const crew = [...new Set([bot, ...bots.filter((name) => !isGone(name))].map((name) => this.bots.get(name)))];
    const id = await this.crews.start(crew, { kind: tool.name, input } as JobOrder, starterOf(caller));
    return jobs.status(id, Math.max(FIRST_LOOK_MS, deadline - Date.now()));
  }

  @Tool(jobStatus)
  async status({ bot, id, waitSeconds }: ToolInput<typeof jobStatus>, { principal }: Caller): Promise<JobView> {
    return (await this.jobsWith(bot, id)).status(id, waitSeconds * 1000, principal);
  }

  @Tool(jobCancel)
  async cancel({ bot, id }: ToolInput<typeof jobCancel>, caller: Caller): Promise<JobView> {
    return (await this.jobsWith(bot, id)).cancel(id, caller);
  }

  /** A job's id is enough to find its bot. */
  private async jobsWith(bot: string | undefined, id: string | undefined): Promise<Bot['jobs']> {
    if (bot === undefined && id !== undefined)
      for (const { jobs } of this.bots.all) if (await jobs.has(id)) return jobs;
    return this.bots.get(bot).jobs;
  }

  private async siteOrderOf(input: ToolInput<typeof placeStructure>, bot: string | undefined): Promise<object> {
    const { dryRun, skipLacking } = input;
    const dimension =
      input.dimension ?? (await this.bots.get(bot).connection.body.ask('pose', undefined)).place.dimension;
    const { structure, isFromFile = false, leftOut = [] } = await this.designs.ofStructure({ ...input, dimension });
    const filled = structure.uses().filter(({ state }) => state.data);
    if (filled[0] && !isFromFile)
      throw new Failure('invalid_input', "The bot cannot place a block's data by hand. Take it out of the blueprint.");
    const [blocks, entities] = [filled.reduce((sum, { count }) => sum + count, 0), structure.entities.length];
    const lost = leftOut.map(({ what, count, position }) => `${count} ${what} (at ${printPoint(position)})`);
    const notes = [
      ...(blocks + entities > 0
        ? [
            `By hand, ${blocks} signs, containers and the like stay empty, and ${entities} item frames, paintings and stands are left out.`,
          ]
        : []),
      ...(lost.length > 0
        ? [
            `Not as in the file: ${lost.slice(0, LOSSES_NAMED).join(', ')}. The dashboard lists all ${lost.length} kinds.`,
          ]
        : []),
    ];
    return { plan: packSite(structure, { isFromFile, notes }), dimension, dryRun, skipLacking };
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
