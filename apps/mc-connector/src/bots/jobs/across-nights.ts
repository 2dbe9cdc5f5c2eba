import type { JobOrder, JobOutcome, PausedJob, Requester } from '@lodewright/body';
import type { FailureData } from '@lodewright/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BotConnection } from '../connection/bot-connection.ts';
import type { RuleSync } from './rule-sync.ts';

const LOOK_EVERY_MS = 100;

/** Waits for a job that has started. If the bot leaves for the night meanwhile, its next process takes the job up. */
export async function outcomeAcrossNights(
  bot: BotConnection,
  rules: RuleSync,
  work: { readonly id: string; readonly stoppedFor?: FailureData },
  started: { order: JobOrder; requester: Requester },
): Promise<JobOutcome> {
  const { id } = work;
  for (let paused: PausedJob | undefined; ;) {
    try {
      const body = paused ? await rules.synced() : bot.body;
      if (paused) await body.ask('startJob', { id, ...started, paused });
      if (paused && work.stoppedFor) body.tell('stop', { id, reason: work.stoppedFor });
      return await body.ask('awaitJob', id);
    } catch (error) {
      // It may have had to leave again before it got to the job.
      paused = bot.away?.job?.id === id ? bot.away.job : bot.away && paused;
      if (!paused) throw error;
    }
    while (bot.away && !work.stoppedFor) await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    if (work.stoppedFor) return { result: paused.result, error: work.stoppedFor };
  }
}
