import type { BodyApi, Remote, Roster, Sighting } from '@lodewright/body';
import { Failure, type InputOf, type OutputOf, type testBlock } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BotClient, BotClients } from './bot-clients.ts';

const ANSWER_MS = 5_000;

/** What the bots see between them. With no RCON it is all that is known of the game. */
@Injectable()
export class BotViews {
  constructor(private readonly clients: BotClients) {}

  /** Those in the game. Throws if there is none. */
  present(): [BotClient, ...BotClient[]] {
    const [first, ...others] = this.clients.all.filter(({ player }) => player);
    if (first) return [first, ...others];
    const why = this.clients.all[0]?.link.status.message ?? 'It is joining.';
    throw new Failure('unavailable', `The bot is not in the game. ${why}`);
  }

  async roster(): Promise<Roster> {
    const roster = await this.first((body) => body.ask('roster', undefined));
    if (roster) return roster;
    throw new Failure('unavailable', 'The bot did not answer. It may be joining or leaving: try again.');
  }

  /** Null if no bot has that player or entity in view. */
  sighting(uuid: string): Promise<Sighting | null> {
    const itself = this.clients.all.find(({ player }) => player?.uuid === uuid);
    return this.first((body) => body.ask('sighting', uuid), itself && [itself]);
  }

  async testBlock(test: InputOf<typeof testBlock>): Promise<OutputOf<typeof testBlock>['answer']> {
    return (await this.first((body) => body.ask('testBlock', test))) ?? 'not_in_view';
  }

  /** The first answer that is not null, so that a bot which lags holds up no other. */
  private async first<Answer>(
    ask: (body: Remote<BodyApi>) => Promise<Answer | null>,
    bots: BotClient[] = this.present(),
  ): Promise<Answer | null> {
    const answers = bots.map(async ({ body }) => (await ask(body)) ?? Promise.reject(new Error('Not in view')));
    const answered = new AbortController();
    return Promise.race([Promise.any(answers), sleep(ANSWER_MS, null, answered)])
      .catch(() => null)
      .finally(() => answered.abort());
  }
}
