import type { companionLine, InputOf, Principal } from '@lodewright/contracts';
import { inBackground, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../../database/database.ts';
import type { Order, Prisma, Run } from '../../../generated/client.ts';
import { RunQueue } from '../../../runs/run-queue.ts';
import { RunsService } from '../../../runs/runs.service.ts';
import { ChatSender } from '../orders/chat-sender.ts';
import { botOf, companionOf, OrderQueue, RANK, recipientOf, verdictOn } from '../orders/order-queue.ts';
import { GameBrain } from './game-brain.ts';

const TICK_MS = 2_000;
/** An order that keeps taking the service down with it is not tried for ever. */
const MAX_INTERRUPTIONS = 10;

type Transition =
  | { do: 'start'; order: Order; run: Run; previous: Run | null }
  | { do: 'cancel'; run: Run; paused: Order | undefined }
  | { do: 'drop' | 'give-up'; order: Order };

/** Keeps one game-brain run going for each bot, for the first order in its queue. */
@Injectable()
export class OrderScheduler implements OnModuleDestroy {
  private readonly timer = setInterval(() => inBackground("schedule the companion's orders", this.tick()), TICK_MS);
  /** The servers being scheduled, each with whether it must be looked at again. */
  private readonly scheduling = new Map<string, boolean>();
  private stopping = false;

  constructor(
    private readonly brain: GameBrain,
    private readonly db: Database,
    private readonly queue: RunQueue,
    private readonly runs: RunsService,
    private readonly settings: SettingsStore,
    private readonly chat: ChatSender,
    private readonly orders: OrderQueue,
  ) {}

  onModuleDestroy(): void {
    this.stopping = true;
    clearInterval(this.timer);
  }

  wake(serverId: string): void {
    const isScheduling = this.scheduling.has(serverId);
    this.scheduling.set(serverId, true);
    if (!isScheduling) inBackground("schedule the companion's orders", this.schedule(serverId));
  }

  /** Ends a player's own orders, and also the one that was under way at `alsoCurrentAt` if they may stop that. */
  async stop(
    serverId: string,
    { player, standing, bot }: Pick<InputOf<typeof companionLine>, 'player' | 'standing' | 'bot'>,
    alsoCurrentAt: Date | null,
  ): Promise<void> {
    for (const order of (await this.orders.open(serverId)).filter((each) => botOf(each) === bot).toReversed()) {
      const run = order.waiting || !order.runId ? null : await this.db.run.findUnique({ where: { id: order.runId } });
      const wasCurrent = run && alsoCurrentAt && run.createdAt <= alsoCurrentAt;
      const mayStop = standing === 'owner' || order.rank === RANK.default;
      if ((wasCurrent && mayStop) || order.principalId === companionOf(player).id) await this.drop(order);
    }
    this.wake(serverId);
  }

  private async tick(): Promise<void> {
    const { servers, companion } = this.settings.current;
    const busy = await this.db.order.groupBy({ by: ['serverId'], where: { status: 'open' } });
    const ids = [...busy.map(({ serverId }) => serverId), ...(companion['default-goal'] ? Object.keys(servers) : [])];
    for (const serverId of new Set(ids)) this.wake(serverId);
  }

  private async schedule(serverId: string): Promise<void> {
    try {
      while (this.scheduling.get(serverId) && !this.stopping) {
        this.scheduling.set(serverId, false);
        const transitions = await this.db.$transaction((db) => this.chooseAll(db, serverId));
        await Promise.all(transitions.map((transition) => this.apply(transition, serverId)));
      }
    } finally {
      this.scheduling.delete(serverId);
    }
  }

  private async chooseAll(db: Prisma.TransactionClient, serverId: string): Promise<Transition[]> {
    // One replica at a time, so that a body never has two brains at work.
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`lodewright.companion.${serverId}`}))`;
    const { companion, servers } = this.settings.current;
    const bot = servers[serverId]?.bot;
    const defaultGoal = companion.enabled && bot?.enabled ? companion['default-goal'] : null;
    await this.orders.followDefaultGoal(db, serverId, defaultGoal, companion.name ?? bot?.username ?? 'bot');
    // The run first: an order is closed before its run ends, so one that is open after that has not been dealt with.
    const runs = await db.run.findMany({ where: { serverId, status: 'running', mode: 'game-brain' } });
    const orders = await this.orders.open(serverId, db);
    const transitions: (Transition | undefined)[] = [];
    for (const name of new Set([...runs, ...orders].map(botOf))) {
      const isOwn = (each: Run | Order): boolean => botOf(each) === name;
      transitions.push(await this.choose(db, serverId, runs.find(isOwn), orders.filter(isOwn)));
    }
    return transitions.flatMap((transition) => transition ?? []);
  }

  private async choose(
    db: Prisma.TransactionClient,
    serverId: string,
    running: Run | undefined,
    open: Order[],
  ): Promise<Transition | undefined> {
    const { companion } = this.settings.current;
    const order = companion.enabled ? open[0] : undefined;
    const current = open.find(({ waiting }) => !waiting);

    if (running) {
      if (running.cancelRequested || (current && current === order)) return undefined;
      // A run that has dealt with its order ends by itself. One whose default goal has left the settings does not.
      const isHeld = await db.order.count({ where: { runId: running.id, waiting: false } });
      if (!isHeld) return undefined;
      if (current) await db.order.update({ where: { id: current.id }, data: { waiting: true } });
      return { do: 'cancel', run: running, paused: current };
    }
    if (current?.runId) {
      const { status } = (await db.run.findUnique({ where: { id: current.runId } })) ?? {};
      if (status === 'cancelled') return { do: 'drop', order: current };
      if (current.setbacks >= MAX_INTERRUPTIONS) return { do: 'give-up', order: current };
      await db.order.update({ where: { id: current.id }, data: { waiting: true, setbacks: { increment: 1 } } });
    }
    if (!order) return undefined;

    const id = randomUUID();
    const previous = order.runId ? await db.run.findUnique({ where: { id: order.runId } }) : null;
    const { title: prompt, player } = order;
    const fields = {
      id,
      serverId,
      requestId: id,
      mode: 'game-brain',
      prompt,
      player,
      principal: order.principal as Principal,
    };
    const where = { id: order.id, status: 'open' };
    if ((await db.order.updateMany({ where, data: { runId: id, waiting: false } })).count === 0) return undefined;
    const run = await db.run.create({ data: { ...fields, ...this.queue.startingNow() } });
    return { do: 'start', order, run, previous };
  }

  private async apply(transition: Transition, serverId: string): Promise<void> {
    if (transition.do === 'start') {
      const { run, order, previous } = transition;
      void this.queue
        .hold(run, (reporter, signal) => this.brain.run({ run, order, previous, reporter, signal }))
        .then(() => this.wake(serverId));
    } else if (transition.do === 'cancel') {
      await this.runs.cancel({ id: transition.run.id });
      if (transition.paused)
        void this.chat.note(recipientOf(transition.paused), 'gray', `Paused for now: ${transition.paused.title}`);
    } else {
      if (transition.do === 'drop') await this.drop(transition.order);
      else if (await this.orders.end(transition.order, 'failed', 'It was cut off too often.'))
        void this.chat.note(
          recipientOf(transition.order),
          'red',
          verdictOn(transition.order, false, 'It was cut off too often.'),
        );
      this.wake(serverId);
    }
  }

  /** Ends an order, and any attempt at it. */
  async drop(order: Order): Promise<void> {
    const ended = await this.orders.end(order, 'dropped', 'It was stopped.');
    // Read again, since an attempt may have begun in the meantime.
    const { runId } = await this.db.order.findUniqueOrThrow({ where: { id: order.id } });
    if (runId) await this.runs.cancel({ id: runId });
    if (ended) void this.chat.note(recipientOf(order), 'gray', `Stopped: ${order.title}`);
  }
}
