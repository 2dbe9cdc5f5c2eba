import { identifyPlayer } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import type { moderatePlayer, ToolDefinition, ToolInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Context } from '../contexts/contexts.ts';
import type { CheckedCall, HoldReason } from './approvals.ts';
import { spellOut } from './spell-out.ts';

type Moderation = ToolInput<typeof moderatePlayer>;

/** What is done to a person waits for a person. */
@Injectable()
export class AdminRule {
  constructor(private readonly bus: Bus) {}

  /** Puts in the account's exact name, so that a yes to "bob" cannot hit another who joins under that spelling meanwhile. */
  async pin({ serverId }: Context, tool: ToolDefinition, input: unknown): Promise<unknown> {
    if (tool.approval !== 'moderation') return input;
    const call = input as Moderation;
    return { ...call, player: (await this.bus.request(identifyPlayer, serverId, call)).name };
  }

  async ofCall({ context, input, policy }: CheckedCall): Promise<HoldReason | undefined> {
    if (policy === 'erasure' && context.kind !== 'rest')
      return { rule: 'moderation', reason: "It erases a player's history for good." };
    if (policy !== 'moderation') return undefined;
    const call = input as Moderation;
    const { description } = await this.bus.request(identifyPlayer, context.serverId, call);
    return { rule: 'moderation', reason: `It would ${call.action} ${spellOut(description)}.` };
  }
}
