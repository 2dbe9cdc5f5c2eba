import {
  countBallot,
  getOnlinePlayers,
  getRun,
  getServerStatus,
  PLATFORM,
  showBossBar,
  tendBallot,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { countdownBar } from './countdown.ts';
import type { Input } from '../rounds/round.ts';
import type { Round } from '../rounds/state.ts';
import { ballotOf } from '../rounds/views.ts';

/** Asks the other services how things stand, and words each answer as an input of the state machine. */
@Injectable()
export class Poller {
  constructor(private readonly bus: Bus) {}

  async players(serverId: string): Promise<Input> {
    try {
      const { rcon } = await this.bus.request(getServerStatus, serverId, {});
      // With no message it has only just started, and has not tried the game yet.
      if (rcon.state !== 'connected') return { type: 'silence', of: rcon.message === null ? 'connector' : 'game' };
      return { type: 'tick', online: (await this.bus.request(getOnlinePlayers, serverId, {})).players };
    } catch {
      return { type: 'silence', of: 'connector' };
    }
  }

  /** `runFinished` tells of a run's end sooner. This finds out when nothing will ever tell. */
  async run({ id }: Round): Promise<Input> {
    try {
      const { status } = await this.bus.request(getRun, PLATFORM, { id, servers: null });
      return { type: 'run-status', id, status };
    } catch {
      return { type: 'silence', of: 'run' };
    }
  }

  /** Keeps the countdown and the ballot current, and counts once the vote has closed. */
  async tend(serverId: string, round: Round): Promise<Input | null> {
    if (round.phase !== 'submit') {
      const ballot = ballotOf(round);
      const { open } = await this.bus.request(tendBallot, serverId, ballot);
      if (!open) return { type: 'ballot-lost', round: round.id };
      if (round.phase === 'count')
        return { type: 'counted', round: round.id, ...(await this.bus.request(countBallot, serverId, ballot)) };
    }
    await this.bus.request(showBossBar, serverId, countdownBar(round, Date.now()));
    return null;
  }
}
