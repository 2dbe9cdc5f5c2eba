import { companionLine } from '@lodewright/contracts';
import { currentRequestId, Handles, type Origin, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../database/database.ts';
import { RunQueue } from '../../../runs/run-queue.ts';
import { RunsService } from '../../../runs/runs.service.ts';
import { unlessAborted } from '../../loop/run-tools.ts';
import { OrderScheduler } from '../game/order-scheduler.ts';
import { ChatSender } from '../orders/chat-sender.ts';
import { companionOf } from '../orders/order-queue.ts';
import { ChatBrain } from './chat-brain.ts';
import type { Line } from './prompt.ts';

/** An answer to an older line would make no sense to anybody. */
const LINE_LIFETIME_MS = 60_000;

/** Makes a run of each line that the bot heard. One player's lines are answered in order, and different players' at once. */
@Injectable()
export class ChatListener {
  private readonly lastAnswers = new Map<string, Promise<unknown>>();

  constructor(
    private readonly brain: ChatBrain,
    private readonly db: Database,
    private readonly scheduler: OrderScheduler,
    private readonly queue: RunQueue,
    private readonly runs: RunsService,
    private readonly chat: ChatSender,
  ) {}

  @Handles(companionLine)
  async handle(line: Line, { serverId }: Origin): Promise<void> {
    const { id, player } = line;
    const heardAt = new Date(line.heardAt);
    if (line.kind !== 'talk') {
      // A line that is still being answered may hold the very order that is meant.
      await this.runs.cancel({ serverId, mode: 'chat-brain', player: player.name });
      return this.scheduler.stop(serverId, line, line.kind === 'stop' ? heardAt : null);
    }
    if (Date.now() - heardAt.getTime() > LINE_LIFETIME_MS) {
      const late = 'The bot could not answer you in time. Say it again.';
      return line.addressed ? void this.chat.note({ serverId, player }, 'red', late) : undefined;
    }
    const fields = storable({ prompt: line.text, principal: companionOf(player, line.bot), player: player.name });
    // The run takes the line's id, so a line that is delivered twice is answered once.
    const [run] = await this.db.run.createManyAndReturn({
      data: { id, serverId, requestId: currentRequestId(), mode: 'chat-brain', ...fields, ...this.queue.startingNow() },
      skipDuplicates: true,
    });
    if (!run) return;

    const key = `${serverId} ${player.uuid}`;
    const previous = this.lastAnswers.get(key) ?? Promise.resolve();
    const answered = new Promise<void>((resolve) => {
      void this.queue
        .hold(run, async (reporter, signal) => {
          await unlessAborted(previous, signal);
          return this.brain.run(run, line, reporter, signal, resolve);
        })
        .then(resolve);
    });
    this.lastAnswers.set(key, answered);
    void answered.then(() => this.lastAnswers.get(key) === answered && this.lastAnswers.delete(key));
  }
}
