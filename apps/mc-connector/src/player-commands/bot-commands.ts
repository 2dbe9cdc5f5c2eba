import { Failure, type Player, plainWording } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { BodyState, vitalsLine } from '../body-tools/body-state.ts';
import type { JobOrder } from '../body/jobs/runner.ts';
import { textOf } from '../body/point.ts';
import { Chat } from '../chat/chat.ts';
import { Stopping } from '../companion/stopping.ts';
import { jobLine } from '../jobs/job-record.ts';
import { Jobs } from '../jobs/jobs.ts';
import { parseBotCommand } from './bot-command.ts';

/** `!bot ...`, which needs no model. The player is told how each job ended. */
@Injectable()
export class BotCommands {
  constructor(
    private readonly chat: Chat,
    private readonly jobs: Jobs,
    private readonly settings: SettingsStore,
    private readonly state: BodyState,
    private readonly stopping: Stopping,
  ) {}

  get isOwned(): boolean {
    return this.settings.current.companion.owners.length > 0;
  }

  async carryOut(player: Player, text: string): Promise<void> {
    const command = parseBotCommand(text);
    const { uuid } = player;
    switch (command.verb) {
      case 'stop':
        return this.tell(
          player,
          (await this.stopping.stop(player)) ? 'The bot has stopped.' : 'The bot was not doing anything.',
        );
      case 'status': {
        const [self, job] = await Promise.all([this.state.self(), this.jobs.latest()]);
        return this.tell(
          player,
          `The bot is at ${textOf(self.position)}. ${vitalsLine(self)} ${job ? `Its job ${jobLine(job)}` : 'It has had no job.'}`,
        );
      }
      case 'come':
        return this.run(player, { kind: 'travel_to', input: { target: { uuid } } }, 'The bot is coming.');
      case 'follow':
        return this.run(player, { kind: 'follow', input: { uuid, range: 3 } }, 'The bot follows you until !bot stop.');
      case 'get': {
        const { item, count } = command;
        return this.run(
          player,
          { kind: 'obtain', input: { item, count, giveTo: uuid } },
          `The bot is getting ${count} ${item}.`,
        );
      }
    }
  }

  private async run(player: Player, order: JobOrder, notice: string): Promise<void> {
    const id = `player:${player.uuid}`;
    // A player's new order replaces their own last one.
    if (this.jobs.owner === id) await this.jobs.stopAll();
    await this.jobs.interruptDefaultGoal();
    const busyWith = this.jobs.running;
    if (busyWith) throw new Failure('busy', `The bot is busy: ${jobLine(busyWith)} !bot stop ends that.`);
    const jobId = await this.jobs.start(order, {
      owner: id,
      context: null,
      principal: { role: 'body', id, name: player.name },
    });
    await this.tell(player, notice);
    const job = await this.jobs.status(jobId, Infinity);
    if (job.status === 'failed')
      throw new Failure(job.error?.code ?? 'failed', `The bot gave up. ${job.error?.message}`);
    await this.tell(player, job.status === 'done' ? `Done. ${job.result?.summary}` : `The job ${jobLine(job)}`);
  }

  private tell({ name }: Player, text: string): Promise<void> {
    return this.chat.show([{ text: plainWording(text), style: { color: 'gray' } }], name);
  }
}
