import {
  denyPrompt,
  getOnlinePlayers,
  getVote,
  type InputOf,
  listRounds,
  type OutputOf,
  runFinished,
  startRound,
  type VoteView,
} from '@lodewright/contracts';
import { Bus, Handles, type Origin } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { RoundRunner } from '../runner/round-runner.ts';
import type { Input } from '../rounds/round.ts';
import { RoundsService } from '../rounds/rounds.service.ts';

@Controller()
export class RoundsController {
  constructor(
    private readonly rounds: RoundsService,
    private readonly runner: RoundRunner,
    private readonly bus: Bus,
  ) {}

  @Handles(getVote)
  async status(_input: object, { serverId }: Origin): Promise<VoteView> {
    return this.rounds.view(await this.rounds.load(serverId));
  }

  @Handles(startRound)
  async start(_input: object, { serverId }: Origin): Promise<VoteView> {
    const { players } = await this.bus.request(getOnlinePlayers, serverId, {});
    return this.apply(serverId, { type: 'start', online: players });
  }

  @Handles(denyPrompt)
  deny({ player }: InputOf<typeof denyPrompt>, { serverId }: Origin): Promise<VoteView> {
    return this.apply(serverId, { type: 'deny', player });
  }

  @Handles(listRounds)
  history(query: InputOf<typeof listRounds>, { serverId }: Origin): Promise<OutputOf<typeof listRounds>> {
    return this.rounds.history(serverId, query);
  }

  /** Every run's end comes here, and most are no winner's. */
  @Handles(runFinished)
  async runEnded({ id, status }: InputOf<typeof runFinished>, { serverId }: Origin): Promise<void> {
    const { round } = await this.rounds.load(serverId);
    if (round?.id === id) await this.apply(serverId, { type: 'run-status', id, status });
  }

  private async apply(serverId: string, input: Input): Promise<VoteView> {
    const state = await this.rounds.apply(serverId, input);
    this.runner.wake(serverId);
    return this.rounds.view(state);
  }
}
