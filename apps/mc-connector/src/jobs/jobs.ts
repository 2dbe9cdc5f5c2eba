import {
  addMemory,
  BODY,
  contextClosed,
  DEFAULT_GOAL_PRINCIPAL_ID,
  Failure,
  type FailureData,
  type InputOf,
  jobChanged,
} from '@lodewright/contracts';
import { Bus, Handles, inBackground, patiently, SettingsStore, toFailure } from '@lodewright/service';
import type { Caller, JobView } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter } from 'prom-client';
import { Attachment } from '../attachment/attachment.ts';
import { BodyRules } from '../body-tools/body-rules.ts';
import type { Abilities, Actions } from '../body/abilities.ts';
import type { JobOrder } from '../body/jobs/runner.ts';
import { Bot } from '../bot/bot.ts';
import type { Remote } from '../bot/channel.ts';
import { WorldId } from '../world/world-id.ts';
import { outcomeAcrossNights } from './across-nights.ts';
import { JobHistory } from './job-history.ts';
import { type JobRecord, memoryOf, type Starter, starterOf, viewOf } from './job-record.ts';

const ACTION_MS = 45_000;
/** The body stops within a tick. One that has not by now is hung, and its process is ended. */
const HALT_MS = 3_000;
/** So that an area which is remembered during a job is spared too. */
const REBRIEF_MS = 3_000;
const MAX_ASIDES = 4;

const jobsEnded = new Counter({
  name: 'lodewright_jobs_total',
  help: 'Jobs, by how they ended',
  labelNames: ['server', 'kind', 'status'],
});

const cancelled = (message: string): FailureData => ({ code: 'cancelled', message });

/** A job or a short action that has the body, or is about to. */
interface Work extends Starter {
  id: string;
  aside: boolean;
  job?: JobRecord;
  stoppedFor?: FailureData;
  ended: Promise<void>;
}

/** The body, lent for work that is not the players' business: it is in no history, and makes no memory. */
export interface Errand {
  /** Both throw a `Failure`. */
  job(order: JobOrder): Promise<void>;
  act<Name extends keyof Actions>(name: Name, input: Parameters<Actions[Name]>[1]): Promise<void>;
}

/** The body's one lock, and the life of the jobs that hold it. */
@Injectable()
export class Jobs {
  private readonly history: JobHistory;
  private readonly working = new Set<Work>();
  private readonly closed = new LRUCache<string, true>({ max: 1_000 });

  constructor(
    private readonly attachment: Attachment,
    private readonly bot: Bot,
    private readonly bus: Bus,
    private readonly rules: BodyRules,
    private readonly settings: SettingsStore,
    private readonly world: WorldId,
  ) {
    this.history = new JobHistory(bus, attachment.serverId);
    bot.answer({
      progress: ({ id, progress }) => {
        const job = this.holder?.id === id ? this.holder.job : undefined;
        if (job) this.announce(Object.assign(job, { progress }));
      },
      chests: async ({ id, place }) => (this.holder?.id === id ? rules.chestsFor(this.holder.principal, place) : []),
    });
  }

  get running(): JobView | undefined {
    const job = this.holder?.job;
    return job?.status === 'running' ? viewOf(job) : undefined;
  }

  /** Whose the work is that holds the body. */
  get owner(): string | undefined {
    return this.holder?.owner;
  }

  async latest(): Promise<JobView | undefined> {
    const job = (await this.history.all()).at(-1);
    return job && viewOf(job);
  }

  /** Resolves, with its id, once the job runs and is stored. */
  async start(order: JobOrder, starter: Starter): Promise<string> {
    const { work, release } = this.claim(starter, false);
    const { id } = work;
    try {
      const [body] = await Promise.all([this.rules.briefed(), this.history.all()]);
      const progress = { step: 'starting', done: 0, total: null };
      const job: JobRecord = (work.job = {
        id,
        kind: order.kind,
        status: 'running',
        progress,
        startedAt: Date.now(),
        ...starter,
      });
      await body.ask('startJob', { id, order });
      if (work.stoppedFor) body.tell('stop', { id, reason: work.stoppedFor });
      await this.history.add(job);
      inBackground(
        'see a job through',
        this.seeThrough(work, job, outcomeAcrossNights(this.bot, this.rules, work, order), release),
      );
      this.announce(job);
    } catch (error) {
      release();
      throw error;
    }
    await this.history.save().catch(() => undefined);
    return id;
  }

  async act<Name extends keyof Actions>(
    name: Name,
    input: Parameters<Actions[Name]>[1],
    caller: Caller,
    { aside = false } = {},
  ): Promise<Awaited<ReturnType<ReturnType<Actions[Name]>>>> {
    const { work, release } = this.claim(starterOf(caller), aside);
    const reason = {
      code: 'timed_out',
      message: `The bot did not manage that in ${ACTION_MS / 1000} s. Use travel_to to get it there first.`,
    };
    const deadline = setTimeout(() => void this.halt(work, reason), ACTION_MS);
    try {
      const body = aside ? this.bot.body : await this.rules.briefed();
      if (work.stoppedFor) throw new Failure(work.stoppedFor.code, work.stoppedFor.message);
      return (await body.ask('act', { id: work.id, name, input, aside })) as Awaited<
        ReturnType<ReturnType<Actions[Name]>>
      >;
    } finally {
      clearTimeout(deadline);
      release();
    }
  }

  /** Holds the body until `use` has ended. Each thing that it does has the time of an action. */
  async borrow(starter: Starter, use: (errand: Errand) => Promise<void>): Promise<void> {
    const { work, release } = this.claim(starter, false);
    const { id } = work;
    const timed = async (attempt: (body: Remote<Abilities>) => Promise<unknown>): Promise<void> => {
      if (work.stoppedFor) throw new Failure(work.stoppedFor.code, work.stoppedFor.message);
      const body = await this.rules.briefed();
      const reason = { code: 'timed_out', message: `The bot did not manage that in ${ACTION_MS / 1000} s.` };
      const deadline = setTimeout(() => body.tell('stop', { id, reason }), ACTION_MS);
      await attempt(body).finally(() => clearTimeout(deadline));
    };
    await use({
      act: (name, input) => timed((body) => body.ask('act', { id, name, input, aside: false })),
      job: (order) =>
        timed(async (body) => {
          await body.ask('startJob', { id, order });
          const { error } = await body.ask('awaitJob', id);
          if (error) throw new Failure(error.code, error.message);
        }),
    }).finally(release);
  }

  /** With no id, the running job or else the last. It answers as soon as the job has ended. */
  async status(id: string | undefined, waitMs: number): Promise<JobView> {
    const job = await this.find(id);
    const timeUp = new AbortController();
    if (job.status === 'running' && waitMs > 0) {
      const wait = waitMs === Infinity ? [] : [sleep(waitMs, undefined, timeUp).catch(() => undefined)];
      await Promise.race([this.holder?.ended, ...wait]).finally(() => timeUp.abort());
    }
    return viewOf(job);
  }

  async cancel(id: string | undefined, caller: Caller): Promise<JobView> {
    const job = await this.find(id);
    const work = this.holder;
    if (work?.job === job && job.status === 'running') {
      if (job.owner !== starterOf(caller).owner && caller.principal.role !== 'admin') {
        throw new Failure(
          'refused',
          'Another run, session, token or player started that job. Wait for it, or cancel it with an admin token.',
        );
      }
      await this.halt(work, cancelled('It was stopped on request.'));
    }
    return viewOf(job);
  }

  /** Halts whatever the body is doing, reflexes excepted. False if it was idle. */
  async stopAll(): Promise<boolean> {
    const halted = await Promise.all(
      [...this.working].map((work) => this.halt(work, cancelled('Somebody stopped it.'))),
    );
    return halted.length > 0;
  }

  /** Takes the body from the default goal, which goes on once it is free again. */
  async interruptDefaultGoal(): Promise<void> {
    const { holder } = this;
    if (holder?.principal.id !== DEFAULT_GOAL_PRINCIPAL_ID) return;
    await this.halt(holder, { code: 'interrupted', message: "It made way for a player's command." });
  }

  @Handles(contextClosed)
  async contextClosed({ id }: InputOf<typeof contextClosed>): Promise<void> {
    this.closed.set(id, true);
    const own = [...this.working].filter(({ context }) => context === id);
    await Promise.all(own.map((work) => this.halt(work, cancelled('The run or session that started it has ended.'))));
  }

  private get holder(): Work | undefined {
    return [...this.working].find(({ aside }) => !aside);
  }

  private claim(starter: Starter, aside: boolean): { work: Work; release: () => void } {
    const { holder } = this;
    if (starter.context && this.closed.has(starter.context))
      throw new Failure('refused', 'The run or session that made this call has ended.');
    if (aside ? this.working.size > MAX_ASIDES : holder) {
      const job = !aside && holder?.job;
      throw new Failure(
        'busy',
        job
          ? `The bot is busy with the job ${job.id} (${job.kind}). Wait for it with job_status, or stop it with job_cancel.`
          : 'The bot is in the middle of an action. Try again in a moment.',
      );
    }
    let end = (): void => undefined;
    const work: Work = { ...starter, id: randomUUID(), aside, ended: new Promise((resolve) => (end = resolve)) };
    this.working.add(work);
    return { work, release: () => (this.working.delete(work), end()) };
  }

  private async halt(work: Work, reason: FailureData): Promise<void> {
    work.stoppedFor ??= reason;
    if (this.bot.player) this.bot.body.tell('stop', { id: work.id, reason });
    const lastResort = setTimeout(() => this.bot.kill(), HALT_MS);
    await work.ended;
    clearTimeout(lastResort);
  }

  private async seeThrough(
    work: Work,
    job: JobRecord,
    outcome: Promise<Pick<JobView, 'result' | 'error'>>,
    release: () => void,
  ): Promise<void> {
    const { serverId } = this.attachment;
    const minutes = this.settings.current.jobs['max-minutes'];
    const reason = {
      code: 'timed_out',
      message: `The job reached jobs.max-minutes, which is ${minutes}. Start it again to go on.`,
    };
    const deadline = setTimeout(() => void this.halt(work, reason), minutes * 60_000);
    const rebrief = setInterval(() => void this.rules.briefed().catch(() => undefined), REBRIEF_MS);
    const { result, error } = await outcome.catch((cause: unknown) => ({
      result: undefined,
      error: work.stoppedFor ?? toFailure(cause).toJSON(),
    }));
    clearTimeout(deadline);
    clearInterval(rebrief);

    const status = !error ? 'done' : ['cancelled', 'interrupted'].includes(error.code) ? 'cancelled' : 'failed';
    const { total } = job.progress;
    Object.assign(
      job,
      { status, result, error, endedAt: Date.now() },
      !error && { progress: { step: 'done', done: total ?? job.progress.done, total } },
    );
    jobsEnded.inc({ server: serverId, kind: job.kind, status });
    this.announce(job);
    release();
    await this.history.save();
    const content = memoryOf(viewOf(job));
    await patiently(async () =>
      this.bus.request(addMemory, serverId, {
        writer: { ...(await this.world.get()), principal: BODY, trust: 'operator' },
        content,
      }),
    );
  }

  private async find(id: string | undefined): Promise<JobRecord> {
    const job = (await this.history.all()).findLast((known) => known.id === (id?.toLowerCase() ?? known.id));
    if (job) return job;
    throw new Failure(
      'not_found',
      id
        ? 'There is no such job among the last 50. Leave id out for the latest.'
        : 'The bot has had no job yet. travel_to or obtain starts one.',
    );
  }

  private announce({ id, kind, context, status, progress, error }: JobRecord): void {
    this.bus.announce(jobChanged, this.attachment.serverId, { id, kind, context, status, progress, error });
  }
}
