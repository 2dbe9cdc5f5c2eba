import {
  companionLine,
  DEFAULT_GOAL_PRINCIPAL_ID,
  Failure,
  haltBody,
  type InputOf,
  type Player,
  runProgress,
} from '@lodewright/contracts';
import { Bus, Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Attachment } from '../../server/config/server-config.ts';
import { Jobs } from '../../bots/jobs/job-manager.ts';
import { Operators } from '../../game/players/operators.ts';
import { Voice } from './bot-chat.ts';

/** Stops the body and the companion's task together. It needs no model, and halts the body whatever else is down. */
@Injectable()
export class Stopping {
  private isOnTask = false;

  constructor(
    private readonly attachment: Attachment,
    private readonly bus: Bus,
    private readonly jobs: Jobs,
    private readonly operators: Operators,
    private readonly voice: Voice,
  ) {}

  /** For a player who may command the bot. False if it was doing nothing. */
  async stop(player: Player, kind: 'stop' | 'stop-own' = 'stop'): Promise<boolean> {
    const { isOnTask } = this;
    const [id, owner] = [randomUUID(), `player:${player.uuid}`];
    const standing = await this.operators.sayOverBot(player);
    const recorded = this.bus.record(companionLine, this.attachment.serverId, id, {
      id,
      kind,
      player,
      standing,
      text: '',
      whisper: false,
      addressed: kind === 'stop',
      botName: this.voice.name,
      heardAt: new Date().toISOString(),
    });
    const halting =
      kind === 'stop-own' ? this.jobs.replace(owner) : this.stopFor(standing === 'owner' ? undefined : owner);
    const [halted] = await Promise.all([halting, recorded]);
    return halted || isOnTask;
  }

  @Handles(haltBody)
  async halt({ owner, guest }: InputOf<typeof haltBody>): Promise<Record<string, never>> {
    await (owner === undefined ? this.stopFor(guest) : this.jobs.replace(owner));
    return {};
  }

  @Handles(runProgress)
  follow({ mode, status }: InputOf<typeof runProgress>): void {
    if (mode === 'game-brain') this.isOnTask = status === 'running';
  }

  /** A guest stops only their own work and the default goal, and is told if the bot goes on with another's. */
  private async stopFor(guest: string | undefined): Promise<boolean> {
    const halted = await this.jobs.stop(guest === undefined ? undefined : [guest, DEFAULT_GOAL_PRINCIPAL_ID]);
    if (halted || guest === undefined || this.jobs.owner === undefined) return halted;
    throw new Failure('refused', 'The bot is working for somebody else. Only they or an operator may stop that.');
  }
}
