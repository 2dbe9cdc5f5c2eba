import { inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Chat, problem } from '../../game/chat/chat.ts';
import { GameEvents } from '../../game/events/game-events.ts';
import { GamePoll } from '../../game/events/game-poll.ts';
import { Operators } from '../../game/players/operators.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import { WatchedRules } from './watched-rules.ts';

const KEY = 'rule-notices';

/** Tells a rule's author why it was switched off: at once, or when they next join. */
@Injectable()
export class RuleNotices {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly chat: Chat,
    private readonly game: GamePoll,
    private readonly operators: Operators,
    private readonly rules: WatchedRules,
    private readonly store: KeyValueStore,
    events: GameEvents,
  ) {
    rules.onChange(() => this.tellInTurn());
    events.onEvent(({ kind, proved }) => {
      if (kind === 'player_joined' && proved) inBackground('tell of a stopped rule', this.tellInTurn());
    });
  }

  private tellInTurn(): Promise<void> {
    const turn = this.queue.then(() => this.tell());
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  private async tell(): Promise<void> {
    const notices = this.rules.all?.flatMap(({ notice }) => notice ?? []) ?? [];
    if (notices.length === 0) return;
    const online = await this.game.online();
    const told = new Set(await this.store.get<string[]>(KEY));
    for (const { id, text, uuid } of notices.filter((notice) => !told.has(notice.id))) {
      const listeners = uuid ? online.filter((player) => player.uuid === uuid) : await this.operators.among(online);
      for (const { name } of listeners) await this.chat.show(problem(text), name);
      if (listeners.length === 0) continue;
      told.add(id);
      await this.store.put(
        KEY,
        notices.flatMap((notice) => (told.has(notice.id) ? notice.id : [])),
      );
    }
  }
}
