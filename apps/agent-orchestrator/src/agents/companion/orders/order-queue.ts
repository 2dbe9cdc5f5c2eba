import { DEFAULT_GOAL_PRINCIPAL_ID, Failure, type Goal, type Player, type Principal } from '@lodewright/contracts';
import { inBackground, patiently, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../database/database.ts';
import type { CompanionTask as Task, Prisma } from '../../../generated/client.ts';
import type { Line } from '../chat/prompt.ts';
import type { Hearer } from './chat-sender.ts';
import { TaskGoals } from './order-goals.ts';

export const RANK = { default: 0, guest: 1, owner: 2 };
const MAX_TASKS = { player: 5, server: 50 };
/** The default goal rests this long when it ends undone, and twice as long after each failure of its own. */
const REST = { firstMs: 10 * 60_000, doublings: 5 };

export const companionOf = ({ uuid, name }: Player): Principal => ({ role: 'companion', id: `player:${uuid}`, name });

export function hearerOf({ serverId, player, principalId, whisper }: Task): Hearer {
  return {
    serverId,
    whisper,
    player: player === null ? null : { name: player, uuid: principalId.replace('player:', '') },
  };
}

/** `Not done: Collect 20 oak logs. Missing: ...` */
export const verdictOn = ({ title }: Task, isDone: boolean, account: string): string =>
  `${isDone ? 'Done' : 'Not done'}: ${title.replace(/[.!。！]$/, '')}. ${account}`.trim();

/** The companion's queue. It is in Postgres, so it outlives a restart and every replica sees the same. */
@Injectable()
export class Tasks {
  constructor(
    private readonly db: Database,
    private readonly goals: TaskGoals,
  ) {}

  /** In the order that they are worked on, without a default goal that rests. */
  open(serverId: string, db: Prisma.TransactionClient = this.db): Promise<Task[]> {
    return db.companionTask.findMany({
      where: { serverId, status: 'open', OR: [{ notBefore: null }, { notBefore: { lte: new Date() } }] },
      orderBy: [{ rank: 'desc' }, { id: 'asc' }],
    });
  }

  /** Refuses when the queue is full. A new task also ends the player's earlier ones that the bot could not finish. */
  async makeRoom(serverId: string, { id: principalId }: Principal): Promise<void> {
    const open = await this.open(serverId);
    if (open.filter((task) => task.principalId === principalId).length >= MAX_TASKS.player)
      throw new Failure('busy', `You have ${MAX_TASKS.player} tasks in the queue, the most. Wait, or say stop.`);
    if (open.length >= MAX_TASKS.server)
      throw new Failure('busy', `The bot has ${MAX_TASKS.server} tasks in its queue, the most. Ask again later.`);
    const unmet = await this.db.companionTask.updateManyAndReturn({
      where: { serverId, principalId, status: 'unmet' },
      data: { status: 'closed' },
    });
    for (const task of unmet) inBackground("drop an old task's goal", this.goals.mark(task, 'dropped'));
  }

  /** Says how many tasks are ahead of it. */
  async add(
    serverId: string,
    { player, standing, text, whisper }: Line,
    title: string,
    goalId: number,
  ): Promise<number> {
    const principal = companionOf(player);
    const rank = standing === 'owner' ? RANK.owner : RANK.guest;
    const fields = storable({ title, request: text, principal, principalId: principal.id, player: player.name });
    const { id } = await this.db.companionTask.create({
      data: { serverId, goalId, whisper, rank, status: 'open', ...fields },
    });
    return (await this.open(serverId)).findIndex((task) => task.id === id);
  }

  /** Keeps one open task for the setting's text. One that was done is not made again. */
  async followDefaultGoal(
    db: Prisma.TransactionClient,
    serverId: string,
    title: string | null,
    botName: string,
  ): Promise<void> {
    const known = await db.companionTask.findMany({
      where: { serverId, rank: RANK.default, status: { in: ['open', 'done'] } },
    });
    for (const task of known.filter((task) => task.status === 'open' && task.title !== title)) {
      await db.companionTask.update({ where: { id: task.id }, data: { status: 'closed' } });
      inBackground('drop the old default goal', this.goals.mark(task, 'dropped'));
    }
    if (title === null || known.some((task) => task.title === title)) return;
    const principal: Principal = { role: 'companion', id: DEFAULT_GOAL_PRINCIPAL_ID, name: botName };
    await db.companionTask.create({
      data: {
        serverId,
        title,
        request: title,
        principal,
        principalId: principal.id,
        whisper: false,
        rank: RANK.default,
        status: 'open',
      },
    });
  }

  async update({ id }: Task, data: Prisma.CompanionTaskUpdateInput): Promise<void> {
    await patiently(() => this.db.companionTask.update({ where: { id }, data }));
  }

  /** Ends a task and says so in its goal. The default goal only rests, unless it is done. False if it had ended already. */
  async end(task: Task, status: Exclude<Goal['status'], 'pending' | 'active'>, outcome?: string): Promise<boolean> {
    const rests = task.rank === RANK.default && status !== 'done';
    const restMs = REST.firstMs * 2 ** Math.min(task.setbacks, REST.doublings);
    const data = rests
      ? {
          notBefore: new Date(Date.now() + restMs),
          setbacks: task.setbacks + Number(status !== 'dropped' && outcome !== undefined),
          startedOver: false,
        }
      : { status: { done: 'done', blocked: 'unmet', failed: 'closed', dropped: 'closed' }[status] };
    const { count } = await patiently(() =>
      this.db.companionTask.updateMany({ where: { id: task.id, status: 'open' }, data: { ...data, waiting: true } }),
    );
    if (count === 0) return false;
    const marked = this.goals.mark(task, rests ? 'blocked' : status, outcome);
    inBackground("store a task's end in its goal", marked);
    // A stop must not wait for a memory service that is down.
    if (status !== 'dropped') await marked.catch(() => undefined);
    return true;
  }
}
