import {
  BRAIN_MODES,
  Failure,
  type InputOf,
  runCancelled,
  type Principal,
  type RunMode,
  runProgress,
  takeRuns,
} from '@lodewright/contracts';
import {
  Bus,
  Handles,
  Identity,
  inBackground,
  log,
  retryUnavailable,
  SettingsStore,
  toFailure,
  withRequestId,
} from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';

import { Database } from '../database/database.ts';
import { HiddenTexts } from '../door/hidden-text/hidden-texts.ts';
import type { Run } from '../generated/client.ts';
import { CANCELLED, type Ending, INTERRUPTED, RunEndings } from './run-endings.ts';
import { RunKinds } from './run-kinds.ts';
import { RunReporter } from './run-reporter.ts';
import { WorkspaceRouter } from './workspace-router.ts';

const TICK_MS = 2_000;
const LEASE_MS = 10_000;
/** How long a stopping service lets its runs go on before it interrupts them. */
const STOP_GRACE_MS = 5_000;

/** Returns the run's reply. Throws a `Failure`, or the signal's reason. */
type Work = (reporter: RunReporter, signal: AbortSignal) => Promise<string>;

interface HeldRun {
  abort: AbortController;
  ended: Promise<void>;
}

/** Takes queued runs from Postgres, and holds each by a lease while it runs. Leases use the database's clock. */
@Injectable()
export class RunQueue implements OnModuleDestroy {
  private readonly held = new Map<string, HeldRun>();
  private readonly timer = setInterval(() => inBackground('check the run queue', this.tick()), TICK_MS);
  private claiming: Promise<void> = Promise.resolve();
  private ticking = false;
  private stopping = false;

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly settings: SettingsStore,
    private readonly identity: Identity,
    private readonly kinds: RunKinds,
    private readonly endings: RunEndings,
    private readonly texts: HiddenTexts,
    private readonly router: WorkspaceRouter,
  ) {}

  wake(): void {
    const claim = this.claiming.then(() => this.claim());
    this.claiming = claim.catch(() => undefined);
    inBackground('take queued runs', claim);
  }

  /** The columns of a run that does not queue. Store it with these, and then `hold` it. */
  startingNow(): Pick<Run, 'status' | 'startedAt' | 'leaseUntil'> {
    if (this.stopping) throw new Failure('unavailable', 'agent-orchestrator is stopping.');
    return { status: 'running', startedAt: new Date(), leaseUntil: new Date(Date.now() + LEASE_MS) };
  }

  /** Carries out a running run, and keeps its lease. Resolves when it has ended, however that was. */
  hold(run: Run, work: Work): Promise<void> {
    const abort = new AbortController();
    const ending = withRequestId(run.requestId, () => this.execute(run, work, abort.signal));
    inBackground("store a run's end", ending);
    const ended = ending.catch(() => undefined).finally(() => this.held.delete(run.id));
    this.held.set(run.id, { abort, ended });
    return ended;
  }

  @Handles(takeRuns)
  take(): Record<string, never> {
    this.wake();
    return {};
  }

  @Handles(runCancelled)
  cancel({ id }: InputOf<typeof runCancelled>): void {
    this.held.get(id)?.abort.abort(CANCELLED);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await this.claiming;
    const allEnded = Promise.all([...this.held.values()].map(({ ended }) => ended));
    await Promise.race([allEnded, sleep(STOP_GRACE_MS)]);
    for (const { abort } of this.held.values()) abort.abort(INTERRUPTED);
    await allEnded;
    clearInterval(this.timer);
  }

  private async tick(): Promise<void> {
    if (this.ticking) return;
    this.ticking = true;
    try {
      await this.renewLeases();
      const open = await this.db.$queryRaw<{ id: string; status: string }[]>`
        SELECT id, status FROM lodewright_orchestrator.runs
        WHERE status = 'queued' OR (status = 'running' AND lease_until < now()) OR event_owed
        ORDER BY status = 'queued' LIMIT 1000`;
      const expired = open.filter(({ status }) => status === 'running').map(({ id }) => id);
      if (expired.length > 0) await this.endings.end({ id: { in: expired }, status: 'running' }, INTERRUPTED);
      if (open.some(({ status }) => status === 'queued')) {
        this.wake();
        this.router.forward();
      }
      if (open.length > 0) await this.endings.recordOwedEvents();
    } finally {
      this.ticking = false;
    }
  }

  private async renewLeases(): Promise<void> {
    const ids = [...this.held.keys()];
    if (ids.length === 0) return;
    const renewed = await this.db.$queryRaw<{ id: string; cancel_requested: boolean }[]>`
      UPDATE lodewright_orchestrator.runs SET lease_until = now() + ${LEASE_MS} * interval '1 ms'
      WHERE id = ANY(${ids}::uuid[]) AND status = 'running' RETURNING id, cancel_requested`;
    for (const id of ids) {
      const row = renewed.find((run) => run.id === id);
      if (!row || row.cancel_requested) this.held.get(id)?.abort.abort(row ? CANCELLED : INTERRUPTED);
    }
  }

  private async claim(): Promise<void> {
    if (this.stopping) return;
    const { hasWorkspace } = this.identity;
    const runs = await this.db.$transaction(async (db) => {
      // One replica at a time, so that the limit for each server holds across all of them.
      await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('lodewright.run-queue'))`;
      const claimed = await db.$queryRaw<{ id: string }[]>`
        UPDATE lodewright_orchestrator.runs
        SET status = 'running', started_at = now(), lease_until = now() + ${LEASE_MS} * interval '1 ms'
        WHERE status = 'queued' AND (${hasWorkspace} OR NOT ${this.kinds.needsWorkspace}) AND id IN (
          SELECT id FROM (
            SELECT id, row_number() OVER (PARTITION BY server_id ORDER BY status = 'queued', sequence) AS place
            FROM lodewright_orchestrator.runs run
            WHERE status IN ('queued', 'running') AND mode <> ALL(${[...BRAIN_MODES]}::text[])
              AND (${hasWorkspace} OR status = 'running' OR lease_until IS NULL)
              -- The runs of a conversation take turns.
              AND NOT EXISTS (SELECT FROM lodewright_orchestrator.runs earlier
                WHERE earlier.status IN ('queued', 'running') AND earlier.sequence < run.sequence
                  AND run.conversation_id IN (earlier.id, earlier.conversation_id))
          ) line WHERE place <= ${this.settings.current.agent['max-concurrent-runs']}
        ) RETURNING id`;
      return claimed.length === 0 ? [] : db.run.findMany({ where: { id: { in: claimed.map(({ id }) => id) } } });
    });
    for (const run of runs) {
      void this.hold(run, (reporter, signal) => this.kinds.agentOf(run).run(run, reporter, signal)).then(() =>
        this.wake(),
      );
    }
  }

  private async execute(run: Run, work: Work, signal: AbortSignal): Promise<void> {
    log.info({ run: run.id, server: run.serverId }, 'Run started');
    const { bot } = run.principal as Principal;
    this.bus.announce(runProgress, run.serverId, { id: run.id, mode: run.mode as RunMode, status: 'running', bot });
    const reporter = new RunReporter(run, this.db, this.bus, this.texts);
    let ending: Ending;
    try {
      const reply = await work(reporter, signal);
      ending = {
        status: 'done',
        said: reply,
        reply: (await retryUnavailable(() => this.texts.expand(run.id, reply))).slice(0, 60_000),
      };
    } catch (error) {
      ending = signal.aborted ? (signal.reason as Ending) : { status: 'failed', error: toFailure(error).toJSON() };
    }
    await reporter.flush();
    await retryUnavailable(() => this.endings.end({ id: run.id, status: 'running' }, ending));
  }
}
