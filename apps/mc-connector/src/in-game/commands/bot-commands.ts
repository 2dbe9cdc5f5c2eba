import { type JobOrder, textOf } from '@lodewright/body';
import { Failure, plainWording, type Player } from '@lodewright/contracts';
import { inBackground, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { jobLine, starterInChat } from '../../bots/jobs/job-record.ts';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { BodyState, vitalsLine } from '../../bots/tools/body-state.ts';
import { Chat } from '../../game/chat/chat.ts';
import { StopHandler } from '../companion/stop-handler.ts';
import { parseBotCommand } from './bot-command.ts';
import { ShareCommand } from './share-command.ts';

/** `!bot ...`, which needs no model. The player is told how each job ended. */
@Injectable()
export class BotCommands {
  constructor(
    private readonly chat: Chat,
    private readonly bots: BotRegistry,
    private readonly settings: SettingsStore,
    private readonly sharing: ShareCommand,
    private readonly state: BodyState,
    private readonly stopHandler: StopHandler,
  ) {}

  /** Where anybody may command the bot, only one forged line could take something from a player. */
  needsProof(text: string): boolean {
    return this.settings.current.companion.owners.length > 0 || parseBotCommand(text).verb === 'share';
  }

  async carryOut(player: Player, text: string): Promise<void> {
    const command = parseBotCommand(text);
    const playerUuid = player.uuid;
    switch (command.verb) {
      case 'stop':
        return this.tell(
          player,
          (await this.stopHandler.stop(undefined, player)) ? 'The bot has stopped.' : 'The bot was not doing anything.',
        );
      case 'status': {
        const [self, job] = await Promise.all([this.state.self({}), this.bots.get().jobs.latest()]);
        return this.tell(
          player,
          `The bot is at ${textOf(self.position)}. ${vitalsLine(self)} ${job ? `Its job ${jobLine(job)}` : 'It has had no job.'}`,
        );
      }
      case 'share':
      case 'unshare':
        return this.tell(player, await this.sharing.set(player, command.verb === 'share'));
      case 'come':
        return this.run(player, { kind: 'travel_to', input: { playerUuid } }, 'The bot is coming.');
      case 'follow':
        return this.run(
          player,
          { kind: 'follow', input: { playerUuid, range: 3 } },
          'The bot follows you until !bot stop.',
        );
      case 'get': {
        const { item, count } = command;
        return this.run(
          player,
          { kind: 'obtain', input: { item, count, playerUuid } },
          `The bot is getting ${count} ${item}.`,
        );
      }
    }
  }

  private async run(player: Player, order: JobOrder, notice: string): Promise<void> {
    const [starter, { jobs, lock }] = [starterInChat(player), this.bots.get()];
    // A player's new order replaces their own last one.
    await lock.replace(starter.owner);
    await lock.interruptDefaultGoal();
    const busyWith = jobs.running;
    if (busyWith)
      throw new Failure(
        'busy',
        `The bot is busy: ${jobLine(busyWith)} Whoever asked for it, or an operator, can stop it.`,
      );
    const jobId = await jobs.start(order, starter, (note) => inBackground('tell a player', this.tell(player, note)));
    await this.tell(player, notice);
    const job = await jobs.status(jobId, Infinity);
    if (job.status === 'failed')
      throw new Failure(job.error?.code ?? 'failed', `The bot gave up. ${job.error?.message}`);
    const taken = (job.result?.sources ?? [])
      .filter(({ from }) => from === 'container')
      .map(
        ({ count, id, position }) =>
          ` It took ${count} ${id.replace('minecraft:', '')} from the container at ${textOf(position)}.`,
      );
    await this.tell(
      player,
      job.status === 'done' ? `Done. ${job.result?.summary}${taken.join('')}` : `The job ${jobLine(job)}`,
    );
  }

  private tell({ name }: Player, text: string): Promise<void> {
    return this.chat.show([{ text: plainWording(text), style: { color: 'gray' } }], name);
  }
}
