import { Failure, getMemory, type Place, plainWording } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import * as tools from '@lodewright/tools';
import type { Caller, JobView, ToolInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Areas } from '../../game/world/areas.ts';
import { BodyRules } from '../jobs/rule-sync.ts';
import type { JobOrder } from '@lodewright/body';
import type { TravelTarget } from '@lodewright/body';
import { Bot } from '../connection/bot-connection.ts';
import { Atlas } from '../map/world-map.ts';
import { PlayerTools } from '../../game/players/player-tools.ts';
import { Players } from '../../game/players/players.ts';
import { starterOf } from '../jobs/job-record.ts';
import { Jobs } from '../jobs/job-manager.ts';
import { planSite } from './site-plan.ts';

/** Even with no wait, a job that cannot begin is reported as failed and not as running. */
const FIRST_LOOK_MS = 150;

/** Turns names of players and memories into what the body understands, and starts the job. */
@Injectable()
export class JobTools {
  constructor(
    private readonly areas: Areas,
    private readonly atlas: Atlas,
    private readonly jobs: Jobs,
    private readonly players: Players,
    private readonly playerTools: PlayerTools,
    private readonly rules: BodyRules,
    bot: Bot,
  ) {
    bot.answer({ locate: ({ uuid }) => this.locate(uuid) });
  }

  @Tool(tools.travelTo)
  async travel(input: ToolInput<typeof tools.travelTo>, caller: Caller): Promise<JobView> {
    return this.start(
      { kind: 'travel_to', input: { target: await this.targetOf(input, caller), range: input.range } },
      input,
      caller,
    );
  }

  @Tool(tools.follow)
  async follow(input: ToolInput<typeof tools.follow>, caller: Caller): Promise<JobView> {
    return this.start({ kind: 'follow', input: { ...input, uuid: await this.uuidOf(input.player) } }, input, caller);
  }

  @Tool(tools.explore)
  explore(input: ToolInput<typeof tools.explore>, caller: Caller): Promise<JobView> {
    return this.start({ kind: 'explore', input }, input, caller);
  }

  @Tool(tools.collectBlocks)
  collect(input: ToolInput<typeof tools.collectBlocks>, caller: Caller): Promise<JobView> {
    return this.start({ kind: 'collect_blocks', input }, input, caller);
  }

  @Tool(tools.attack)
  async attack(input: ToolInput<typeof tools.attack>, caller: Caller): Promise<JobView> {
    const uuid = input.player === undefined ? input.uuid?.toLowerCase() : await this.uuidOf(input.player);
    return this.start({ kind: 'attack', input: { ...input, uuid } }, input, caller);
  }

  @Tool(tools.giveToPlayer)
  async give(input: ToolInput<typeof tools.giveToPlayer>, caller: Caller): Promise<JobView> {
    return this.start(
      { kind: 'give_to_player', input: { ...input, uuid: await this.uuidOf(input.player) } },
      input,
      caller,
    );
  }

  @Tool(tools.craftItem)
  craft(input: ToolInput<typeof tools.craftItem>, caller: Caller): Promise<JobView> {
    return this.start({ kind: 'craft_item', input }, input, caller);
  }

  @Tool(tools.smeltItem)
  smelt(input: ToolInput<typeof tools.smeltItem>, caller: Caller): Promise<JobView> {
    return this.start({ kind: 'smelt_item', input }, input, caller);
  }

  @Tool(tools.obtain)
  async obtain(input: ToolInput<typeof tools.obtain>, caller: Caller): Promise<JobView> {
    const giveTo = input.player === undefined ? undefined : await this.uuidOf(input.player);
    return this.start({ kind: 'obtain', input: { ...input, giveTo } }, input, caller);
  }

  @Tool(tools.placeStructure)
  async place(input: ToolInput<typeof tools.placeStructure>, caller: Caller): Promise<JobView> {
    const plan = planSite(input);
    const { dimension } = (await (await this.rules.briefed()).ask('whereabouts', undefined)).place;
    for (const { x, y, z } of plan.blocks) this.areas.requireMayTouch(caller.principal, { x, y, z, dimension });
    return this.start({ kind: 'place_structure', input: { ...plan, dimension: input.dimension } }, input, caller);
  }

  @Tool(tools.jobStatus)
  status({ id, waitSeconds }: ToolInput<typeof tools.jobStatus>, { principal }: Caller): Promise<JobView> {
    return this.jobs.status(id, waitSeconds * 1000, principal);
  }

  @Tool(tools.jobCancel)
  cancel({ id }: ToolInput<typeof tools.jobCancel>, caller: Caller): Promise<JobView> {
    return this.jobs.cancel(id, caller);
  }

  private async start(order: JobOrder, { waitSeconds }: { waitSeconds: number }, caller: Caller): Promise<JobView> {
    const deadline = Date.now() + waitSeconds * 1000;
    const id = await this.jobs.start(order, starterOf(caller));
    return this.jobs.status(id, Math.max(FIRST_LOOK_MS, deadline - Date.now()));
  }

  private async uuidOf(name: string): Promise<string> {
    return (await this.players.named(name)).uuid;
  }

  private async targetOf(
    { x = 0, y, z = 0, dimension, player, entity, block, memory }: ToolInput<typeof tools.travelTo>,
    { principal }: Caller,
  ): Promise<TravelTarget> {
    if (player !== undefined) return { uuid: await this.uuidOf(player) };
    if (entity !== undefined) return { entity };
    if (block !== undefined) return { block };
    if (memory === undefined) return { position: { x, y, z, dimension } };

    const which = typeof memory === 'number' ? { id: memory } : { shelf: 'named' as const, name: memory };
    const { place, value } = await this.atlas.ask(getMemory, { which, reader: principal });
    if (!place) throw new Failure('invalid_input', 'That memory has no position. Give x and z.');
    // The middle of an area may be in the air or in the ground.
    const isArea = (value?.location as { from?: unknown } | undefined)?.from !== undefined;
    return { position: { ...place, y: isArea ? undefined : place.y, dimension: plainWording(place.dimension) } };
  }

  private async locate(uuid: string): Promise<Place & { health: number }> {
    const player = (await this.players.list()).players.find((online) => online.uuid === uuid);
    if (!player) throw new Failure('player_offline', 'The player has left the game.');
    const { x, y, z, dimension, health } = await this.playerTools.stateOf(player);
    return { x, y, z, dimension: plainWording(dimension), health };
  }
}
