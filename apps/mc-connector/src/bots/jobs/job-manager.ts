import {
  addMemory,
  BODY,
  BRAIN_MODES,
  contextClosed,
  DEFAULT_GOAL_PRINCIPAL_ID,
  Failure,
  type InputOf,
  jobChanged,
  type Principal,
  runCancelled,
  runProgress,
} from '@lodewright/contracts';
import { Bus, Handles, inBackground, patiently, SettingsStore, toFailure } from '@lodewright/service';
import type { Caller, JobView } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter } from 'prom-client';
import { Attachment } from '../../server/config/server-config.ts';
import { Areas } from '../../game/world/areas.ts';
import { BodyRules } from './rule-sync.ts';
import { Containers } from '../map/containers.ts';
import type { Abilities, Actions } from '@lodewright/body';
import type { JobOrder } from '@lodewright/body';
import { Bot } from '../connection/bot-connection.ts';
import type { Remote } from '@lodewright/body';
import { WorldId } from '../../game/world/world-id.ts';
import { outcomeAcrossNights } from './across-nights.ts';
import { BodyLock, cancelled, type Work } from './body-lock.ts';
import { JobHistory } from './job-history.ts';
import { type JobRecord, memoryOf, type Starter, starterOf, viewOf } from './job-record.ts';

const ACTION_MS = 45_000;
/** So that an area which is remembered during a job is spared too. */
const REBRIEF_MS = 3_000;

const jobsEnded = new Counter({
  name: 'lodewright_jobs_total',
  help: 'Jobs, by how they ended',
  labelNames: ['server', 'kind', 'status'],
});

/** The body, lent for work that is not the players' business: it is in no history, and makes no memory. */
export interface Errand {
  /** Both throw a `Failure`. */
  job(order: JobOrder): Promise<void>;
  act<Name extends keyof Actions>(name: Name, input: Parameters<Actions[Name]>[1]): Promise<void>;
}

/** Runs jobs and actions on the body, and sees each job through to its record. */
@Injectable()
export class Jobs {
  private readonly history: JobHistory;
  private readonly lock: BodyLock;

  constructor(
    private readonly areas: Areas,
    private readonly attachment: Attachment,
    private readonly bot: Bot,
    private readonly bus: Bus,
    private readonly rules: BodyRules,
    private readonly settings: SettingsStore,
    private readonly world: WorldId,
    containers: Containers,
  ) {
    this.lock = new BodyLock(bot);
    this.history = new JobHistory(bus, attachment.serverId);
    bot.answer({
      progress: ({ id, progress }) => {
        const job = this.lock.holder?.id === id ? this.lock.holder.job : undefined;
        if (job) this.announce(Object.assign(job, { progress }));
      },
      note: ({ id, text }) => void (this.lock.holder?.id === id && this.lock.holder.onNote?.(text)),
      chests: (place) => containers.stockedFor(this.served, place),
      mayOpen: (opening) => containers.grant(this.served, opening),
    });
  }

  get running(): JobView | undefined {
    const job = this.lock.holder?.job;
    return job?.status === 'running' ? viewOf(job) : undefined;
  }

  /** Whose the work is that holds the body. */
  get owner(): string | undefined {
    return this.lock.holder?.owner;
  }

  async latest(): Promise<JobView | undefined> {
    const job = (await this.history.all()).at(-1);
    return job && viewOf(job);
  }

  /** Resolves, with its id, once the job runs and is stored. */
  async start(order: JobOrder, starter: Starter, onNote?: Work['onNote']): Promise<string> {
    const work = Object.assign(this.lock.claim(starter, false), { onNote });
    const { id } = work;
    try {
      const [body] = await Promise.all([this.rules.briefed(), this.history.all()]);
      const requester = await this.areas.requesterOf(starter.principal);
      const progress = { step: 'starting', done: 0, total: null };
      const job: JobRecord = (work.job = {
        id,
        kind: order.kind,
        status: 'running',
        progress,
        startedAt: Date.now(),
        ...starter,
      });
      await body.ask('startJob', { id, order, requester });
      if (work.stoppedFor) body.tell('stop', { id, reason: work.stoppedFor });
      await this.history.add(job);
      inBackground(
        'see a job through',
        this.seeThrough(work, job, outcomeAcrossNights(this.bot, this.rules, work, { order, requester })),
      );
      this.announce(job);
    } catch (error) {
      work.release();
      throw error;
    }
    await this.history.save().catch(() => undefined);
    return id;
  }

  async act<Name extends keyof Actions>(
    name: Name,
    input: Parameters<Actions[Name]>[1],
    starter: Starter,
    { aside = false } = {},
  ): Promise<Awaited<ReturnType<ReturnType<Actions[Name]>>>> {
    const work = this.lock.claim(starter, aside);
    const reason = {
      code: 'timed_out',
      message: `The bot did not manage that in ${ACTION_MS / 1000} s. Use travel_to to get it there first.`,
    };
    const deadline = setTimeout(() => void this.lock.halt(work, reason), ACTION_MS);
    try {
      const body = aside ? this.bot.body : await this.rules.briefed();
      const requester = aside ? undefined : await this.areas.requesterOf(starter.principal);
      if (work.stoppedFor) throw new Failure(work.stoppedFor.code, work.stoppedFor.message);
      return (await body.ask('act', { id: work.id, name, input, requester })) as Awaited<
        ReturnType<ReturnType<Actions[Name]>>
      >;
    } finally {
      clearTimeout(deadline);
      work.release();
    }
  }

  /** Holds the body until `use` has ended. Each thing that it does has the time of an action. */
  async borrow(starter: Starter, use: (errand: Errand) => Promise<void>): Promise<void> {
    const work = this.lock.claim(starter, false);
    const { id } = work;
    const requester = { id: starter.principal.id, isOperator: true, isTrusted: true, ownAreas: [] };
    const timed = async (attempt: (body: Remote<Abilities>) => Promise<unknown>): Promise<void> => {
      if (work.stoppedFor) throw new Failure(work.stoppedFor.code, work.stoppedFor.message);
      const body = await this.rules.briefed();
      const reason = { code: 'timed_out', message: `The bot did not manage that in ${ACTION_MS / 1000} s.` };
      const deadline = setTimeout(() => body.tell('stop', { id, reason }), ACTION_MS);
      await attempt(body).finally(() => clearTimeout(deadline));
    };
    await use({
      act: (name, input) => timed((body) => body.ask('act', { id, name, input, requester })),
      job: (order) =>
        timed(async (body) => {
          await body.ask('startJob', { id, order, requester });
          const { error } = await body.ask('awaitJob', id);
          if (error) throw new Failure(error.code, error.message);
        }),
    }).finally(() => work.release());
  }

  /** With no id, the running job or else the last. It answers as soon as the job has ended. */
  async status(id: string | undefined, waitMs: number, reader?: Principal): Promise<JobView> {
    const job = await this.find(id);
    const timeUp = new AbortController();
    if (job.status === 'running' && waitMs > 0) {
      const wait = waitMs === Infinity ? [] : [sleep(waitMs, undefined, timeUp).catch(() => undefined)];
      await Promise.race([this.lock.holder?.ended, ...wait]).finally(() => timeUp.abort());
    }
    return viewOf(job, reader);
  }

  async cancel(id: string | undefined, caller: Caller): Promise<JobView> {
    const job = await this.find(id);
    const work = this.lock.holder;
    if (work?.job === job && job.status === 'running') {
      if (job.owner !== starterOf(caller).owner && caller.principal.role !== 'admin') {
        throw new Failure(
          'refused',
          'Another run, session, token or player started that job. Wait for it, or cancel it with an admin token.',
        );
      }
      await this.lock.halt(work, cancelled('It was stopped on request.'));
    }
    return viewOf(job, caller.principal);
  }

  /** Halts the work of these principals or of all, reflexes excepted, and the stop holds. False if there was none. */
  stop(principalIds?: string[]): Promise<boolean> {
    return this.lock.stop(principalIds);
  }

  /** Ends an owner's work, to make way for their next. */
  replace(owner: string): Promise<boolean> {
    return this.lock.haltAll((work) => work.owner === owner, cancelled('Somebody stopped it.'));
  }

  /** Takes the body from the default goal, which goes on once it is free again. */
  async interruptDefaultGoal(): Promise<void> {
    const { holder } = this.lock;
    if (holder?.principal.id !== DEFAULT_GOAL_PRINCIPAL_ID) return;
    await this.lock.halt(holder, { code: 'interrupted', message: "It made way for a player's command." });
  }

  @Handles(contextClosed)
  contextClosed({ id }: InputOf<typeof contextClosed>): Promise<void> {
    return this.lock.close(id);
  }

  /** A run that waits for its job ends only after the job, so its context's end would come too late. */
  @Handles(runCancelled)
  runCancelled({ id }: InputOf<typeof runCancelled>): Promise<void> {
    return this.lock.close(id);
  }

  @Handles(runProgress)
  runProgressed({ id, mode, status }: InputOf<typeof runProgress>): void {
    if (status === 'running' && !BRAIN_MODES.some((brain) => brain === mode)) this.lock.noteRun(id);
  }

  private get served(): Principal {
    if (this.lock.holder) return this.lock.holder.principal;
    throw new Failure('cancelled', 'The work has ended.');
  }

  private async seeThrough(
    work: Work,
    job: JobRecord,
    outcome: Promise<Pick<JobView, 'result' | 'error'>>,
  ): Promise<void> {
    const { serverId } = this.attachment;
    const minutes = this.settings.current.jobs['max-minutes'];
    const reason = {
      code: 'timed_out',
      message: `The job reached jobs.max-minutes, which is ${minutes}. Start it again to go on.`,
    };
    const deadline = setTimeout(() => void this.lock.halt(work, reason), minutes * 60_000);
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
    work.release();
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
