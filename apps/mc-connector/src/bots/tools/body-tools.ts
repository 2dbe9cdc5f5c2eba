import { Failure } from '@lodewright/contracts';
import { SettingsStore, Tool } from '@lodewright/service';
import * as tools from '@lodewright/tools';
import type { Caller, ToolInput, ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Point } from '@lodewright/body';
import { Bot } from '../connection/bot-connection.ts';
import { starterOf } from '../jobs/job-record.ts';
import { Jobs } from '../jobs/job-manager.ts';
import { Players } from '../../game/players/players.ts';
import { Areas } from '../../game/world/areas.ts';
import { BodyRules } from '../jobs/rule-sync.ts';

type Answer<T extends tools.ToolDefinition> = Promise<ToolOutput<T>>;

/** The short actions. Those that are asides pause a job; the others need the body free. */
@Injectable()
export class BodyTools {
  constructor(
    private readonly areas: Areas,
    private readonly bot: Bot,
    private readonly jobs: Jobs,
    private readonly players: Players,
    private readonly rules: BodyRules,
    private readonly settings: SettingsStore,
  ) {}

  @Tool(tools.findBlocks)
  findBlocks(input: ToolInput<typeof tools.findBlocks>): Answer<typeof tools.findBlocks> {
    return this.bot.body.ask('findBlocks', input);
  }

  @Tool(tools.digBlock)
  dig(input: ToolInput<typeof tools.digBlock>, caller: Caller): Answer<typeof tools.digBlock> {
    return this.jobs.act('digBlock', input, starterOf(caller));
  }

  @Tool(tools.placeBlock)
  async place(input: ToolInput<typeof tools.placeBlock>, caller: Caller): Answer<typeof tools.placeBlock> {
    return this.jobs.act('placeBlock', await this.allowed(input, caller), starterOf(caller));
  }

  @Tool(tools.useBlock)
  async use(input: ToolInput<typeof tools.useBlock>, caller: Caller): Answer<typeof tools.useBlock> {
    // A block, a fire or a bucket's fluid lands beside the block that it is used on.
    return this.jobs.act('useBlock', await this.allowed(input, caller, input.item !== undefined), starterOf(caller));
  }

  @Tool(tools.viewContainer)
  view(input: ToolInput<typeof tools.viewContainer>, caller: Caller): Answer<typeof tools.viewContainer> {
    return this.jobs.act('viewContainer', input, starterOf(caller));
  }

  @Tool(tools.containerTransfer)
  transfer(input: ToolInput<typeof tools.containerTransfer>, caller: Caller): Answer<typeof tools.containerTransfer> {
    return this.jobs.act('containerTransfer', input, starterOf(caller));
  }

  @Tool(tools.equipItem)
  equip(input: ToolInput<typeof tools.equipItem>, caller: Caller): Answer<typeof tools.equipItem> {
    return this.jobs.act('equipItem', input, starterOf(caller));
  }

  @Tool(tools.tossItem)
  toss(input: ToolInput<typeof tools.tossItem>, caller: Caller): Answer<typeof tools.tossItem> {
    return this.jobs.act('tossItem', input, starterOf(caller));
  }

  @Tool(tools.sleep)
  sleep(input: ToolInput<typeof tools.sleep>, caller: Caller): Answer<typeof tools.sleep> {
    return this.jobs.act('sleep', input, starterOf(caller));
  }

  @Tool(tools.eat)
  eat(input: ToolInput<typeof tools.eat>, caller: Caller): Answer<typeof tools.eat> {
    return this.jobs.act('eat', input, starterOf(caller), { aside: true });
  }

  @Tool(tools.lookAt)
  async look(
    { player, x = 0, y = 0, z = 0 }: ToolInput<typeof tools.lookAt>,
    caller: Caller,
  ): Answer<typeof tools.lookAt> {
    return this.jobs.act(
      'lookAt',
      player === undefined ? { x, y, z } : await this.players.named(player),
      starterOf(caller),
      {
        aside: true,
      },
    );
  }

  @Tool(tools.gesture)
  async gesture({ kind, player }: ToolInput<typeof tools.gesture>, caller: Caller): Answer<typeof tools.gesture> {
    if (kind === 'hit' && !this.settings.current.companion['hit-back']) {
      throw new Failure('refused', 'The bot does not hit players: the setting companion.hit-back is off.');
    }
    const uuid = player === undefined ? undefined : (await this.players.named(player)).uuid;
    if (kind === 'hit' && caller.principal.role === 'companion' && caller.principal.id !== `player:${uuid}`) {
      throw new Failure('refused', 'The bot hits back only at the player who is speaking to it, and for nobody else.');
    }
    return this.jobs.act('gesture', { kind, uuid }, starterOf(caller), { aside: true });
  }

  private async allowed<Input extends Point>(input: Input, { principal }: Caller, orBeside = false): Promise<Input> {
    const { place } = await (await this.rules.briefed()).ask('whereabouts', undefined);
    this.areas.requireMayTouch(principal, { ...input, dimension: place.dimension }, orBeside);
    return input;
  }
}
