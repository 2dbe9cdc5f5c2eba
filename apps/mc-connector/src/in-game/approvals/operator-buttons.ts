import { askOperators, type InputOf, type OutputOf, type Player, stopAsking } from '@lodewright/contracts';
import { Handles, inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Chat } from '../../game/chat/chat.ts';
import { newCode, Trigger } from '../../game/chat/trigger.ts';
import { Operators } from '../../game/players/operators.ts';
import { Players } from '../../game/players/players.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { endingSpans, type Question, questionSpans } from './question.ts';

/** A question that has not been repeated for this long has lost its asker. */
const FORGOTTEN_MS = 15_000;

type Answer = OutputOf<typeof askOperators>['answer'];

interface Asked {
  question: Question;
  /** By UUID. */
  shownTo: Map<string, { player: Player; yes: number; no: number }>;
  answer: Answer;
  forgetting: NodeJS.Timeout;
}

/** Each operator is shown buttons of their own. A click counts only from somebody who is an operator at that moment. */
@Injectable()
export class OperatorButtons {
  private readonly asked = new Map<string, Asked>();
  private readonly trigger: Trigger;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    rcon: Rcon,
    private readonly chat: Chat,
    private readonly operators: Operators,
    private readonly players: Players,
  ) {
    this.trigger = new Trigger(rcon, 'lw_yes');
    rcon.onConnect(() => inBackground('remove a leftover objective', this.forget('')));
  }

  @Handles(askOperators)
  ask(question: Question): Promise<{ answer: Answer }> {
    return this.inTurn(async () => {
      const asked = this.asked.get(question.id) ?? this.begin(question);
      asked.forgetting.refresh();
      for (const player of await this.operators.among((await this.players.list()).players)) {
        if (asked.shownTo.has(player.uuid)) await this.readButton(player);
        else await this.show(asked, question, player);
      }
      return { answer: asked.answer };
    });
  }

  @Handles(stopAsking)
  async stop({ id, ending }: InputOf<typeof stopAsking>): Promise<Record<string, never>> {
    const asked = this.asked.get(id);
    if (!asked) return {};
    await this.forget(id);
    for (const { player } of asked.shownTo.values())
      await this.chat.show(endingSpans(asked.question, ending), player.name);
    return {};
  }

  private begin(question: Question): Asked {
    const forgetting = setTimeout(() => inBackground('drop a question', this.forget(question.id)), FORGOTTEN_MS);
    const asked: Asked = { question, shownTo: new Map(), answer: null, forgetting: forgetting.unref() };
    this.asked.set(question.id, asked);
    return asked;
  }

  private async show(asked: Asked, question: Question, player: Player): Promise<void> {
    const [yes, no] = [newCode(), newCode()];
    await this.trigger.open(player);
    await this.chat.show(
      questionSpans(question, this.trigger.commandFor(yes), this.trigger.commandFor(no)),
      player.name,
    );
    asked.shownTo.set(player.uuid, { player, yes, no });
  }

  private async readButton(player: Player): Promise<void> {
    const value = await this.trigger.take(player);
    for (const asked of this.asked.values()) {
      const codes = asked.shownTo.get(player.uuid);
      if (value === codes?.yes || value === codes?.no) asked.answer ??= { approved: value === codes.yes, player };
    }
  }

  private forget(id: string): Promise<void> {
    return this.inTurn(async () => {
      clearTimeout(this.asked.get(id)?.forgetting);
      this.asked.delete(id);
      if (this.asked.size === 0) await this.trigger.remove();
    });
  }

  /** All questions share one objective. */
  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }
}
