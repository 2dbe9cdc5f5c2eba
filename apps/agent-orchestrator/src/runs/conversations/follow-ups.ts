import { listEdits, offerFollowUps } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import type { Run } from '../../generated/client.ts';
import { speakerOf } from './conversations.ts';
import { choicesIn } from './question.ts';

/** What an operator in the game is offered once their run has ended. */
@Injectable()
export class FollowUps {
  constructor(
    private readonly bus: Bus,
    private readonly texts: HiddenTexts,
  ) {}

  /** `said` is the model's last words, tags and all. */
  async offer(run: Run, said: string): Promise<void> {
    const player = speakerOf(run);
    if (!player) return;
    const { items } = await this.bus.request(listEdits, run.serverId, {
      context: run.id,
      onlyUndoable: true,
      limit: 200,
    });
    const canUndo = items.some(({ undoes }) => !undoes);
    const answers = choicesIn(said);
    if (!canUndo && !answers) return;
    const choices =
      answers &&
      (await Promise.all(answers.map(async (answer) => ({ answer, label: await this.texts.expand(run.id, answer) }))));
    await this.bus.request(offerFollowUps, run.serverId, { run: run.id, player, choices, canUndo });
  }
}
