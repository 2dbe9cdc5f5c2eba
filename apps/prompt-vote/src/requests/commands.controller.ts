import {
  COMMAND_LIFETIME_MINUTES,
  commandTaken,
  denyCommand,
  Failure,
  type PlayerCommand,
  promptCommand,
  say,
  voteCommand,
} from '@lodewright/contracts';
import { Bus, Handles, inBackground, type Origin } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { RoundRunner } from '../runner/round-runner.ts';
import { problem } from '../rounds/announcements.ts';
import type { Typed } from '../rounds/player-moves.ts';
import type { Input } from '../rounds/round.ts';
import { RoundsService } from '../rounds/rounds.service.ts';

const typed = ({ player, text, heardAt, proven }: PlayerCommand): Typed => ({
  player,
  text,
  proven,
  heardAt: Date.parse(heardAt),
});

/** What players type in the game. */
@Controller()
export class CommandsController {
  constructor(
    private readonly rounds: RoundsService,
    private readonly runner: RoundRunner,
    private readonly bus: Bus,
  ) {}

  @Handles(promptCommand)
  prompt(command: PlayerCommand, { serverId }: Origin): Promise<void> {
    return this.obey(command, serverId, { type: 'prompt', ...typed(command) });
  }

  @Handles(voteCommand)
  vote(command: PlayerCommand, { serverId }: Origin): Promise<void> {
    return this.obey(command, serverId, { type: 'vote', ...typed(command) });
  }

  @Handles(denyCommand)
  deny(command: PlayerCommand, { serverId }: Origin): Promise<void> {
    return this.obey(command, serverId, { type: 'deny', player: command.text, by: command.player });
  }

  /** A refusal is told to the player alone. Any other error, such as Postgres being down, has the event retried. */
  private async obey({ id, player, heardAt }: PlayerCommand, serverId: string, input: Input): Promise<void> {
    try {
      if (Date.now() - Date.parse(heardAt) > COMMAND_LIFETIME_MINUTES * 60_000) {
        throw new Failure(
          'expired',
          `A command of yours waited over ${COMMAND_LIFETIME_MINUTES} minutes and was dropped. Send it again.`,
        );
      }
      await this.rounds.apply(serverId, input);
      this.runner.wake(serverId);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const refusal = { message: problem(error.message), player: player.name };
      inBackground('answer a command', this.bus.request(say, serverId, refusal));
    }
    this.bus.announce(commandTaken, serverId, { id });
  }
}
