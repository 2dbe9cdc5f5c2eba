import {
  companionLine,
  DEFAULT_GOAL_PRINCIPAL_ID,
  Failure,
  haltBody,
  type InputOf,
  type Player,
} from '@lodewright/contracts';
import { Bus, Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { BodyLock } from '../../bots/jobs/body-lock.ts';
import type { Bot } from '../../bots/registry/bot-factory.ts';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { BotChat } from './bot-chat.ts';
import { BotChoice } from './bot-choice.ts';
import { TaskWatch } from './task-watch.ts';

/** Stops the body and the companion's task together. It needs no model, and halts the body whatever else is down. */
@Injectable()
export class StopHandler {
  constructor(
    private readonly bus: Bus,
    private readonly bots: BotRegistry,
    private readonly choice: BotChoice,
    private readonly botChat: BotChat,
    private readonly tasks: TaskWatch,
  ) {}

  /** For a player who may command the bot. False if it was doing nothing. */
  async stop(bot: Bot, player: Player, kind: 'stop' | 'stop-own' = 'stop'): Promise<boolean> {
    const [isOnTask, { connection, lock }] = [this.tasks.isOnTask(bot), bot];
    const [id, owner] = [randomUUID(), `player:${player.uuid}`];
    const standing = await this.choice.rightsOf(player, bot);
    const recorded = this.bus.record(companionLine, connection.serverId, id, {
      id,
      bot: this.bots.addressOf(bot),
      kind,
      player,
      standing,
      text: '',
      whisper: false,
      addressed: kind === 'stop',
      botName: this.botChat.nameOf(connection.name),
      heardAt: new Date().toISOString(),
    });
    const halting =
      kind === 'stop-own' ? lock.replace(owner) : this.stopFor(lock, standing === 'owner' ? undefined : owner);
    const [halted] = await Promise.all([halting, recorded]);
    return halted || isOnTask;
  }

  @Handles(haltBody)
  async halt({ bot, owner, guest }: InputOf<typeof haltBody>): Promise<Record<string, never>> {
    const { lock } = this.bots.get(bot);
    await (owner === undefined ? this.stopFor(lock, guest) : lock.replace(owner));
    return {};
  }

  /** A guest stops only their own work and the default goal, and is told if the bot goes on with another's. */
  private async stopFor(lock: BodyLock, guest: string | undefined): Promise<boolean> {
    const halted = await lock.stop(guest === undefined ? undefined : [guest, DEFAULT_GOAL_PRINCIPAL_ID]);
    if (halted || guest === undefined || !lock.holder) return halted;
    throw new Failure('refused', 'The bot is working for somebody else. Only they or an operator may stop that.');
  }
}
