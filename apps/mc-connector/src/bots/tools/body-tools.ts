import { Failure } from '@lodewright/contracts';
import { SettingsStore, Tool, Tools } from '@lodewright/service';
import type { Caller, ToolDefinition, ToolInput, ToolOutput } from '@lodewright/tools';
import * as tools from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Players } from '../../game/players/players.ts';
import { starterOf } from '../jobs/job-record.ts';
import { BotRegistry } from '../registry/bot-registry.ts';

type Answer<T extends ToolDefinition> = Promise<ToolOutput<T>>;

const { digBlock, placeBlock, useBlock, viewContainer, containerTransfer, equipItem, tossItem, sleep } = tools;
/** Those that need the body free, and whose input goes to it as it is. */
const PLAIN = { digBlock, placeBlock, useBlock, viewContainer, containerTransfer, equipItem, tossItem, sleep };

/** The short actions. Those that are asides pause a job; the others need the body free. */
@Injectable()
export class BodyTools {
  constructor(
    private readonly bots: BotRegistry,
    private readonly players: Players,
    private readonly settings: SettingsStore,
  ) {}

  @Tools(Object.values(PLAIN))
  act(input: { bot?: string }, caller: Caller, tool: ToolDefinition): Promise<unknown> {
    const name = Object.entries(PLAIN).find(([, each]) => each === tool)?.[0] as keyof typeof PLAIN;
    return this.bots.get(input.bot).jobs.act(name, input, starterOf(caller));
  }

  @Tool(tools.findBlocks)
  findBlocks(input: ToolInput<typeof tools.findBlocks>): Answer<typeof tools.findBlocks> {
    return this.bots.get(input.bot).connection.body.ask('findBlocks', input);
  }

  @Tool(tools.eat)
  eat(input: ToolInput<typeof tools.eat>, caller: Caller): Answer<typeof tools.eat> {
    return this.bots.get(input.bot).jobs.act('eat', input, starterOf(caller), { aside: true });
  }

  @Tool(tools.lookAt)
  async look(
    { bot, player, x = 0, y = 0, z = 0 }: ToolInput<typeof tools.lookAt>,
    caller: Caller,
  ): Answer<typeof tools.lookAt> {
    const target = player === undefined ? { x, y, z } : await this.players.named(player);
    return this.bots.get(bot).jobs.act('lookAt', target, starterOf(caller), { aside: true });
  }

  @Tool(tools.gesture)
  async gesture({ bot, kind, player }: ToolInput<typeof tools.gesture>, caller: Caller): Answer<typeof tools.gesture> {
    if (kind === 'hit' && !this.settings.current.companion['hit-back']) {
      throw new Failure('refused', 'The bot does not hit players: the setting companion.hit-back is off.');
    }
    const uuid = player === undefined ? undefined : (await this.players.named(player)).uuid;
    if (kind === 'hit' && caller.principal.role === 'companion' && caller.principal.id !== `player:${uuid}`) {
      throw new Failure('refused', 'The bot hits back only at the player who is speaking to it, and for nobody else.');
    }
    return this.bots.get(bot).jobs.act('gesture', { kind, uuid }, starterOf(caller), { aside: true });
  }

  @Tool(tools.pollEvents)
  async poll(input: ToolInput<typeof tools.pollEvents>, caller: Caller): Answer<typeof tools.pollEvents> {
    const { events, next } = await this.bots.get(input.bot).events.poll(input, caller);
    const online = events.some(({ sender }) => sender) ? (await this.players.list()).players : [];
    const named = events.map((event) => ({ ...event, player: online.find(({ uuid }) => uuid === event.sender)?.name }));
    return { events: named, next };
  }
}
