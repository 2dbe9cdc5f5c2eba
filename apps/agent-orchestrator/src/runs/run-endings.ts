import {
  type FailureData,
  outside,
  plainWording,
  removeBossBar,
  runFinished,
  type RunMode,
  runProgress,
  type RunStatus,
  say,
} from '@lodewright/contracts';
import { Bus, inBackground, log, retryUnavailable, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Database } from '../database/database.ts';
import { Contexts } from '../door/contexts/contexts.ts';
import type { Prisma, Run } from '../generated/client.ts';
import { FollowUps } from './conversations/follow-ups.ts';
import { audienceOf, barIdOf } from './run-reporter.ts';

const runsEnded = new Counter({
  name: 'lodewright_runs_total',
  help: 'Runs that ended',
  labelNames: ['server', 'status'],
});

export type Ending =
  /** `said` is the reply with its tags. */
  | { status: 'done'; reply: string; said: string }
  | { status: 'failed' | 'cancelled' | 'interrupted'; error: FailureData };

export const CANCELLED: Ending = {
  status: 'cancelled',
  error: { code: 'cancelled', message: 'The run was stopped. What it had done stays done.' },
};

export const INTERRUPTED: Ending = {
  status: 'interrupted',
  error: {
    code: 'interrupted',
    message:
      'The run was cut off: agent-orchestrator stopped, or lost its database. It is not repeated: check what it did, then ask again.',
  },
};

/** The one way that a run ends. The update is conditional, so of several replicas only one ends a given run. */
@Injectable()
export class RunEndings {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly contexts: Contexts,
    private readonly followUps: FollowUps,
  ) {}

  async end(where: Prisma.RunWhereInput, ending: Ending): Promise<number> {
    const { status } = ending;
    const outcome =
      status === 'done'
        ? { reply: plainWording(ending.reply) }
        : { error: { code: ending.error.code, message: plainWording(ending.error.message) } };
    const runs = await this.db.run.updateManyAndReturn({
      where,
      data: { status, ...storable(outcome), finishedAt: new Date(), leaseUntil: null, eventOwed: true },
    });
    for (const run of runs) {
      log.info({ run: run.id, status, requestId: run.requestId }, 'Run ended');
      runsEnded.inc({ server: run.serverId, status });
      this.bus.announce(runProgress, run.serverId, { id: run.id, mode: run.mode as RunMode, status });
      inBackground(
        "show a run's end in the game",
        retryUnavailable(() => this.showEnd(run, ending)).then(() =>
          retryUnavailable(() => this.followUps.offer(run, status === 'done' ? ending.said : '')),
        ),
      );
    }
    // Last, since a caller that tries again after an error here finds the runs already ended.
    for (const run of runs) await retryUnavailable(() => this.contexts.close(run.id));
    if (runs.length > 0) inBackground('record finished runs', this.recordOwedEvents());
    return runs.length;
  }

  /** Also called on a timer, for a replica that died between ending a run and recording it. */
  async recordOwedEvents(): Promise<void> {
    const select = { id: true, serverId: true, status: true };
    for (const { id, serverId, status } of await this.db.run.findMany({
      where: { eventOwed: true },
      select,
      take: 100,
    })) {
      await this.bus.record(runFinished, serverId, id, { id, status: status as RunStatus });
      await this.db.run.updateMany({ where: { id }, data: { eventOwed: false } });
    }
  }

  private async showEnd(run: Run, ending: Ending): Promise<void> {
    const { id, serverId } = run;
    const audience = audienceOf(run);
    if (!audience) return;
    const whose = audience.player === undefined ? `${outside(run.player ?? '')}'s prompt: ` : '';
    await this.bus.request(removeBossBar, serverId, { id: barIdOf(id) });
    if (ending.status === 'done' && ending.reply !== '') return;
    const message =
      ending.status === 'done'
        ? '<gray>The run ended with no reply.'
        : `<red>${whose}${outside(plainWording(ending.error.message))}`;
    await this.bus.request(say, serverId, { message, ...audience });
  }
}
