import { Failure, type InputOf, promptWon, WINNER_LIFETIME_MS } from '@lodewright/contracts';
import { Handles, type Origin } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { RunsService } from '../../runs/runs.service.ts';
import { RuleAuthors } from '../rules/rule-authors.ts';

/** Turns a winning prompt into one run, however often its event is delivered. */
@Controller()
export class WinningPrompts {
  constructor(
    private readonly runs: RunsService,
    private readonly authors: RuleAuthors,
  ) {}

  @Handles(promptWon)
  async run({ id, wonAt, ...request }: InputOf<typeof promptWon>, { serverId }: Origin): Promise<void> {
    try {
      if (Date.now() - Date.parse(wonAt) > WINNER_LIFETIME_MS) {
        const minutes = WINNER_LIFETIME_MS / 60_000;
        throw new Failure('expired', `It waited over ${minutes} minutes for agent-orchestrator, and was dropped.`);
      }
      await this.runs.start(id, serverId, request);
    } catch (error) {
      // Any other error, such as Postgres being down, has the event retried.
      if (!(error instanceof Failure)) throw error;
      await this.runs.refuse(id, serverId, request, error.toJSON());
    }
    await this.authors.removeEarlierWinners(serverId);
  }
}
