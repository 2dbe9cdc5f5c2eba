import type { Player, Principal } from '@lodewright/contracts';
import { inBackground, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../../database/database.ts';
import type { CompanionTask as Task, Prisma, Run } from '../../../generated/client.ts';
import { RunQueue } from '../../../runs/run-queue.ts';
import { RunsService } from '../../../runs/runs.service.ts';
import { Speech } from '../orders/chat-sender.ts';
import { companionOf, hearerOf, Tasks, verdictOn } from '../orders/order-queue.ts';
import { GameBrain } from './game-brain.ts';

const TICK_MS = 2_000;
/** A task that keeps taking the service down with it is not tried for ever. */
const MAX_INTERRUPTIONS = 10;

type Move =
  | { do: 'start'; task: Task; run: Run; previous: Run | null }
  | { do: 'cancel'; run: Run; paused: Task | undefined }
  | { do: 'drop' | 'give-up'; task: Task };

/** Keeps one game-brain run going on each server, for the first task in its queue. */
@Injectable()
export class Foreman implements OnModuleDestroy {
  private readonly timer = setInterval(() => inBackground("tend the companion's tasks", this.tick()), TICK_MS);
  /** The servers being tended, each with whether it must be looked at again. */
  private readonly tending = new Map<string, boolean>();
  private stopping = false;

  constructor(
    private readonly brain: GameBrain,
    private readonly db: Database,
    private readonly queue: RunQueue,
    private readonly runs: RunsService,
    private readonly settings: SettingsStore,
    private readonly speech: Speech,
    private readonly tasks: Tasks,
  ) {}

  onModuleDestroy(): void {
    this.stopping = true;
    clearInterval(this.timer);
  }

  wake(serverId: string): void {
    const isTended = this.tending.has(serverId);
    this.tending.set(serverId, true);
    if (!isTended) inBackground("tend the companion's tasks", this.tend(serverId));
  }

  /** Ends a player's own tasks, and also the one that was under way at `alsoCurrentAt`, whoever gave it. */
  async stop(serverId: string, player: Player, alsoCurrentAt: Date | null): Promise<void> {
    for (const task of (await this.tasks.open(serverId)).toReversed()) {
      const run = task.waiting || !task.runId ? null : await this.db.run.findUnique({ where: { id: task.runId } });
      const wasCurrent = run && alsoCurrentAt && run.createdAt <= alsoCurrentAt;
      if (wasCurrent || task.principalId === companionOf(player).id) await this.drop(task);
    }
    this.wake(serverId);
  }

  private async tick(): Promise<void> {
    const { servers, companion } = this.settings.current;
    const busy = await this.db.companionTask.groupBy({ by: ['serverId'], where: { status: 'open' } });
    const ids = [...busy.map(({ serverId }) => serverId), ...(companion['default-goal'] ? Object.keys(servers) : [])];
    for (const serverId of new Set(ids)) this.wake(serverId);
  }

  private async tend(serverId: string): Promise<void> {
    try {
      while (this.tending.get(serverId) && !this.stopping) {
        this.tending.set(serverId, false);
        const move = await this.db.$transaction((db) => this.choose(db, serverId));
        if (move) await this.carryOut(move, serverId);
      }
    } finally {
      this.tending.delete(serverId);
    }
  }

  private async choose(db: Prisma.TransactionClient, serverId: string): Promise<Move | undefined> {
    // One replica at a time, so that a body never has two brains at work.
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`lodewright.companion.${serverId}`}))`;
    const { companion, servers } = this.settings.current;
    const bot = servers[serverId]?.bot;
    const defaultGoal = companion.enabled && bot?.enabled ? companion['default-goal'] : null;
    await this.tasks.followDefaultGoal(db, serverId, defaultGoal, companion.name ?? bot?.username ?? 'bot');
    // The run first: a task is closed before its run ends, so one that is open after that has not been dealt with.
    const running = await db.run.findFirst({ where: { serverId, status: 'running', mode: 'game-brain' } });
    const open = await this.tasks.open(serverId, db);
    const task = companion.enabled ? open[0] : undefined;
    const current = open.find(({ waiting }) => !waiting);

    if (running) {
      if (running.cancelRequested || (current && current === task)) return undefined;
      // A run that has dealt with its task ends by itself. One whose default goal has left the settings does not.
      const isHeld = await db.companionTask.count({ where: { runId: running.id, waiting: false } });
      if (!isHeld) return undefined;
      if (current) await db.companionTask.update({ where: { id: current.id }, data: { waiting: true } });
      return { do: 'cancel', run: running, paused: current };
    }
    if (current?.runId) {
      const { status } = (await db.run.findUnique({ where: { id: current.runId } })) ?? {};
      if (status === 'cancelled') return { do: 'drop', task: current };
      if (current.setbacks >= MAX_INTERRUPTIONS) return { do: 'give-up', task: current };
      await db.companionTask.update({ where: { id: current.id }, data: { waiting: true, setbacks: { increment: 1 } } });
    }
    if (!task) return undefined;

    const id = randomUUID();
    const previous = task.runId ? await db.run.findUnique({ where: { id: task.runId } }) : null;
    const { title: prompt, player } = task;
    const fields = {
      id,
      serverId,
      requestId: id,
      mode: 'game-brain',
      prompt,
      player,
      principal: task.principal as Principal,
    };
    const where = { id: task.id, status: 'open' };
    if ((await db.companionTask.updateMany({ where, data: { runId: id, waiting: false } })).count === 0)
      return undefined;
    const run = await db.run.create({ data: { ...fields, ...this.queue.startingNow() } });
    return { do: 'start', task, run, previous };
  }

  private async carryOut(move: Move, serverId: string): Promise<void> {
    if (move.do === 'start') {
      const { run, task, previous } = move;
      void this.queue
        .hold(run, (journal, signal) => this.brain.run({ run, task, previous, journal, signal }))
        .then(() => this.wake(serverId));
    } else if (move.do === 'cancel') {
      await this.runs.cancel({ id: move.run.id });
      if (move.paused) void this.speech.note(hearerOf(move.paused), 'gray', `Paused for now: ${move.paused.title}`);
    } else {
      if (move.do === 'drop') await this.drop(move.task);
      else if (await this.tasks.end(move.task, 'failed', 'It was cut off too often.'))
        void this.speech.note(hearerOf(move.task), 'red', verdictOn(move.task, false, 'It was cut off too often.'));
      this.wake(serverId);
    }
  }

  private async drop(task: Task): Promise<void> {
    const ended = await this.tasks.end(task, 'dropped', 'It was stopped.');
    // Read again, since an attempt may have begun in the meantime.
    const { runId } = await this.db.companionTask.findUniqueOrThrow({ where: { id: task.id } });
    if (runId) await this.runs.cancel({ id: runId });
    if (ended) void this.speech.note(hearerOf(task), 'gray', `Stopped: ${task.title}`);
  }
}
