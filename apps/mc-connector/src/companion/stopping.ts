import { companionLine, haltBody, type InputOf, type Player, runProgress } from '@lodewright/contracts';
import { Bus, Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Attachment } from '../attachment/attachment.ts';
import { Jobs } from '../jobs/jobs.ts';
import { Voice } from './voice.ts';

/** Stops the body and the companion's task together. It needs no model, and halts the body whatever else is down. */
@Injectable()
export class Stopping {
  private isOnTask = false;

  constructor(
    private readonly attachment: Attachment,
    private readonly bus: Bus,
    private readonly jobs: Jobs,
    private readonly voice: Voice,
  ) {}

  /** For a player who may command the bot. False if it was doing nothing. */
  async stop(player: Player, kind: 'stop' | 'stop-own' = 'stop'): Promise<boolean> {
    const { isOnTask } = this;
    const id = randomUUID();
    const recorded = this.bus.record(companionLine, this.attachment.serverId, id, {
      id,
      kind,
      player,
      standing: 'guest',
      text: '',
      whisper: false,
      addressed: kind === 'stop',
      botName: this.voice.name,
      heardAt: new Date().toISOString(),
    });
    const owner = kind === 'stop' ? undefined : `player:${player.uuid}`;
    const [halted] = await Promise.all([this.haltWorkOf(owner), recorded]);
    return halted || isOnTask;
  }

  @Handles(haltBody)
  async halt({ owner }: InputOf<typeof haltBody>): Promise<Record<string, never>> {
    await this.haltWorkOf(owner);
    return {};
  }

  @Handles(runProgress)
  follow({ mode, status }: InputOf<typeof runProgress>): void {
    if (mode === 'game-brain') this.isOnTask = status === 'running';
  }

  private async haltWorkOf(owner: string | undefined): Promise<boolean> {
    return (owner === undefined || owner === this.jobs.owner) && (await this.jobs.stopAll());
  }
}
