import { askOperators, type InputOf, type OutputOf, type Player, stopAsking } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';
import { Handles, inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomInt } from 'node:crypto';
import { Chat } from '../../game/chat/chat.ts';
import { Operators } from '../../game/players/operators.ts';
import { Players } from '../../game/players/players.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { endingSpans, type Question, questionSpans } from './question.ts';

const OBJECTIVE = 'lw_yes';
// The reply starts with a display name, so it is read from its end.
const SCORE = new RegExp(String.raw` has (-?\d+) \[${OBJECTIVE}\]\s*$`);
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

const newCode = (): number => randomInt(100_000_000, 2 ** 31);
const scoreOf = ({ name }: Player): string => `${playerSelector(name)} ${OBJECTIVE}`;

/**
 * Each operator is shown random numbers of their own, and a button sets their trigger score to one. The score is read
 * by RCON, and only of those who are operators at that moment, so neither chat nor the log can forge an answer.
 */
@Injectable()
export class OperatorButtons {
  private readonly asked = new Map<string, Asked>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly rcon: Rcon,
    private readonly chat: Chat,
    private readonly operators: Operators,
    private readonly players: Players,
  ) {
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
    const trigger = (code: number): string => `/trigger ${OBJECTIVE} set ${code}`;
    await this.rcon.write(`scoreboard objectives add ${OBJECTIVE} trigger`);
    await this.rcon.write(`scoreboard players enable ${scoreOf(player)}`);
    await this.chat.show(questionSpans(question, trigger(yes), trigger(no)), player.name);
    asked.shownTo.set(player.uuid, { player, yes, no });
  }

  private async readButton(player: Player): Promise<void> {
    const value = Number(SCORE.exec(await this.rcon.read(`scoreboard players get ${scoreOf(player)}`))?.[1] ?? 0);
    if (value === 0) return;
    for (const asked of this.asked.values()) {
      const codes = asked.shownTo.get(player.uuid);
      if (value === codes?.yes || value === codes?.no) asked.answer ??= { approved: value === codes.yes, player };
    }
    // A trigger locks after one use. It opens again for other questions, or after a stale button.
    await this.rcon.write(`scoreboard players reset ${scoreOf(player)}`);
    await this.rcon.write(`scoreboard players enable ${scoreOf(player)}`);
  }

  private forget(id: string): Promise<void> {
    return this.inTurn(async () => {
      clearTimeout(this.asked.get(id)?.forgetting);
      this.asked.delete(id);
      if (this.asked.size === 0) await this.rcon.write(`scoreboard objectives remove ${OBJECTIVE}`);
    });
  }

  /** All questions share one objective. */
  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }
}
