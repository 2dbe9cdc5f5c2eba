import {
  cancelRun,
  Failure,
  type FailureData,
  getRun,
  type InputOf,
  listRuns,
  listRunSteps,
  type OutputOf,
  type Principal,
  runCancelled,
  runProgress,
  type RunStatus,
  type RunSummary,
  startRun,
  type Step,
  toPage,
} from '@lodewright/contracts';
import { Bus, currentRequestId, Handles, type Origin, SettingsStore, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { conversationOf } from '../database/conversations.ts';
import { Database } from '../database/database.ts';
import { onServers } from '../database/stored-rows.ts';
import { HiddenTexts } from '../door/hidden-text/hidden-texts.ts';
import { tagFor, tagNumbersIn } from '../door/hidden-text/hiding.ts';
import { Workspace } from '../door/workspace/workspace.ts';
import type { Prisma, Run } from '../generated/client.ts';
import { Conversations } from './conversations/conversations.ts';
import { CANCELLED, RunEndings } from './run-endings.ts';
import { RunKinds } from './run-kinds.ts';
import { RunQueue } from './run-queue.ts';
import { usageOf } from './usage/tokens.ts';
import { WorkspaceRouter } from './workspace-router.ts';

/** Shared among the tags of one step, so that a step and its texts fit in a message. */
const STEP_TEXTS_LENGTH = 50_000;
const REFUSAL_LEASE_MS = 10_000;

function summary(run: Run): RunSummary {
  return {
    id: run.id,
    server: run.serverId,
    mode: run.mode as RunSummary['mode'],
    directory: run.directory,
    prompt: run.prompt,
    principal: run.principal as Principal,
    player: run.player,
    follows: run.follows,
    confidential: run.confidential,
    conversation: conversationOf(run),
    status: run.status as RunStatus,
    reply: run.reply,
    error: run.error as FailureData | null,
    usage: usageOf(run),
    createdAt: run.createdAt.toISOString(),
    startedAt: run.startedAt?.toISOString() ?? null,
    finishedAt: run.finishedAt?.toISOString() ?? null,
  };
}

@Injectable()
export class RunsService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly settings: SettingsStore,
    private readonly queue: RunQueue,
    private readonly kinds: RunKinds,
    private readonly endings: RunEndings,
    private readonly texts: HiddenTexts,
    private readonly workspace: Workspace,
    private readonly router: WorkspaceRouter,
    private readonly conversations: Conversations,
  ) {}

  @Handles(startRun)
  async startNew(request: InputOf<typeof startRun>, { serverId }: Origin): Promise<OutputOf<typeof startRun>> {
    const id = randomUUID();
    await this.start(id, serverId, request);
    return { id };
  }

  /** Stores a run. A second request with the same id does nothing. */
  async start(id: string, serverId: string, request: InputOf<typeof startRun>): Promise<void> {
    const agent = this.kinds.agentOf(request);
    if (agent.takesDirectory) this.workspace.current().directory(request.directory);
    else if (request.directory) throw new Failure('invalid_input', 'Only a run of the mode code takes a directory.');
    const limit = this.settings.current.agent['max-queued-runs'];
    if ((await this.db.run.count({ where: { serverId, status: 'queued', id: { not: id } } })) >= limit) {
      throw new Failure(
        'busy',
        `${limit} runs already wait on this server. Try again later, or raise agent.max-queued-runs.`,
      );
    }
    const conversationId = await this.conversations.joinedBy(request, serverId);
    const earlier = conversationId ? [{ id: conversationId }, { conversationId }] : undefined;
    const confidential = earlier && (await this.db.run.count({ where: { OR: earlier, confidential: true } })) > 0;
    const { count } = await this.db.run.createMany({
      data: {
        id,
        serverId,
        conversationId,
        confidential,
        requestId: currentRequestId(),
        status: 'queued',
        ...storable(request),
      },
      skipDuplicates: true,
    });
    if (count === 0) return;
    this.bus.announce(runProgress, serverId, { id, mode: request.mode, status: 'queued' });
    this.queue.wake();
    if (agent.needsWorkspace) this.router.forward();
  }

  /** Stores a run that will not start as one that failed, for an asker who waits for its end and not for an answer. */
  async refuse(id: string, serverId: string, request: InputOf<typeof startRun>, error: FailureData): Promise<void> {
    // The lease ends it all the same if this replica dies before the next line.
    const held = { status: 'running', leaseUntil: new Date(Date.now() + REFUSAL_LEASE_MS) };
    const { count } = await this.db.run.createMany({
      data: { id, serverId, requestId: currentRequestId(), ...held, ...storable(request) },
      skipDuplicates: true,
    });
    if (count > 0) await this.endings.end({ id, status: 'running' }, { status: 'failed', error });
  }

  /** Cancels the runs that match and have not ended, and says how many those were. */
  async cancel(where: Prisma.RunWhereInput): Promise<number> {
    const queued = await this.endings.end({ ...where, status: 'queued' }, CANCELLED);
    const running = await this.db.run.updateManyAndReturn({
      where: { ...where, status: 'running' },
      data: { cancelRequested: true },
      select: { id: true, serverId: true },
    });
    for (const { id, serverId } of running) this.bus.announce(runCancelled, serverId, { id });
    return queued + running.length;
  }

  @Handles(cancelRun)
  async cancelOne({ id, servers }: InputOf<typeof cancelRun>): Promise<RunSummary> {
    await this.cancel({ id, ...onServers({ servers }) });
    return this.get({ id, servers });
  }

  @Handles(getRun)
  async get({ id, servers }: InputOf<typeof getRun>): Promise<RunSummary> {
    const run = await this.db.run.findFirst({ where: { id, ...onServers({ servers }) } });
    if (!run) throw new Failure('not_found', 'There is no such run. GET /v1/runs lists them.');
    return summary(run);
  }

  count(serverId: string, status: RunStatus): Promise<number> {
    return this.db.run.count({ where: { serverId, status } });
  }

  @Handles(listRuns)
  async list(query: InputOf<typeof listRuns>): Promise<OutputOf<typeof listRuns>> {
    const rows = await this.db.run.findMany({
      where: {
        ...onServers(query),
        status: query.status,
        OR: query.conversation ? [{ id: query.conversation }, { conversationId: query.conversation }] : undefined,
        mode: { in: query.mode?.split(',') },
        sequence: query.cursor ? { lt: BigInt(query.cursor) } : undefined,
      },
      orderBy: { sequence: 'desc' },
      take: query.limit + 1,
    });
    return toPage(rows, query.limit, (run) => run.sequence, summary);
  }

  @Handles(listRunSteps)
  async steps({ id, cursor, limit }: InputOf<typeof listRunSteps>): Promise<OutputOf<typeof listRunSteps>> {
    const rows = await this.db.runStep.findMany({
      where: { runId: id, index: { gt: Number(cursor ?? -1) } },
      orderBy: { index: 'asc' },
      take: limit + 1,
    });
    const all = await this.texts.lookUp(id, JSON.stringify(rows));
    return toPage(
      rows,
      limit,
      (row) => row.index,
      ({ step }) => {
        const tags = tagNumbersIn(JSON.stringify(step))
          .map(tagFor)
          .filter((tag) => tag in all);
        const texts = tags.map((tag) => [tag, (all[tag] ?? '').slice(0, STEP_TEXTS_LENGTH / tags.length)] as const);
        return { step: step as Step, texts: Object.fromEntries(texts) };
      },
    );
  }
}
