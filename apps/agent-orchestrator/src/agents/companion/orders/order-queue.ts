import {
  type companionLine,
  DEFAULT_GOAL_PRINCIPAL_ID,
  Failure,
  type Goal,
  type InputOf,
  type Player,
  type Principal,
} from '@lodewright/contracts';
import { inBackground, retryUnavailable, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../../database/database.ts';
import type { Order, Prisma } from '../../../generated/client.ts';

import type { Recipient } from './chat-sender.ts';
import { OrderGoals } from './order-goals.ts';

export const RANK = { default: 0, guest: 1, owner: 2 };
const MAX_ORDERS = { player: 5, server: 50 };
/** The default goal rests this long when it ends undone, and twice as long after each failure of its own. */
const REST = { firstMs: 10 * 60_000, doublings: 5 };

export const companionOf = ({ uuid, name }: Player, bot?: string): Principal => ({
  role: 'companion',
  id: `player:${uuid}`,
  name,
  bot,
});

/** Of an order or a run. Undefined for the server's first bot. */
export const botOf = ({ principal }: { principal: unknown }): string | undefined => (principal as Principal).bot;

export function recipientOf(order: Order): Recipient {
  const { serverId, player, principalId, whisper } = order;
  return {
    serverId,
    bot: botOf(order),
    whisper,
    player: player === null ? null : { name: player, uuid: principalId.replace('player:', '') },
  };
}

/** `Not done: Collect 20 oak logs. Missing: ...` */
export const verdictOn = ({ title }: Order, isDone: boolean, account: string): string =>
  `${isDone ? 'Done' : 'Not done'}: ${title.replace(/[.!。！]$/, '')}. ${account}`.trim();

/** The companion's queues, one for each bot. They are in Postgres, so they outlive a restart and every replica sees the same. */
@Injectable()
export class OrderQueue {
  constructor(
    private readonly db: Database,
    private readonly goals: OrderGoals,
  ) {}

  /** In the order that they are worked on, without a default goal that rests. */
  open(serverId: string, db: Prisma.TransactionClient = this.db): Promise<Order[]> {
    return db.order.findMany({
      where: { serverId, status: 'open', OR: [{ notBefore: null }, { notBefore: { lte: new Date() } }] },
      orderBy: [{ rank: 'desc' }, { id: 'asc' }],
    });
  }

  /** Refuses when the queue is full. A new order also ends the player's earlier ones that the bot could not finish. */
  async requireRoom(serverId: string, { id: principalId, bot }: Principal): Promise<void> {
    const open = (await this.open(serverId)).filter((order) => botOf(order) === bot);
    if (open.filter((order) => order.principalId === principalId).length >= MAX_ORDERS.player)
      throw new Failure('busy', `You have ${MAX_ORDERS.player} tasks in the queue, the most. Wait, or say stop.`);
    if (open.length >= MAX_ORDERS.server)
      throw new Failure('busy', `The bot has ${MAX_ORDERS.server} tasks in its queue, the most. Ask again later.`);
    const unmet = await this.db.order.updateManyAndReturn({
      where: { serverId, principalId, status: 'unmet' },
      data: { status: 'closed' },
    });
    for (const order of unmet) inBackground("drop an old order's goal", this.goals.mark(order, 'dropped'));
  }

  /** Says how many orders are ahead of it. */
  async add(
    serverId: string,
    { player, standing, text, whisper, bot, crew }: InputOf<typeof companionLine>,
    title: string,
    goalId: number,
  ): Promise<number> {
    const principal = { ...companionOf(player, bot), crew };
    const rank = standing === 'owner' ? RANK.owner : RANK.guest;
    const fields = storable({ title, request: text, principal, principalId: principal.id, player: player.name });
    const { id } = await this.db.order.create({
      data: { serverId, goalId, whisper, rank, status: 'open', ...fields },
    });
    return (await this.open(serverId)).filter((order) => botOf(order) === bot).findIndex((order) => order.id === id);
  }

  /** Keeps one open order for the setting's text. One that was done is not made again. */
  async followDefaultGoal(
    db: Prisma.TransactionClient,
    serverId: string,
    title: string | null,
    botName: string,
  ): Promise<void> {
    const known = await db.order.findMany({
      where: { serverId, rank: RANK.default, status: { in: ['open', 'done'] } },
    });
    for (const order of known.filter((order) => order.status === 'open' && order.title !== title)) {
      await db.order.update({ where: { id: order.id }, data: { status: 'closed' } });
      inBackground('drop the old default goal', this.goals.mark(order, 'dropped'));
    }
    if (title === null || known.some((order) => order.title === title)) return;
    const principal: Principal = { role: 'companion', id: DEFAULT_GOAL_PRINCIPAL_ID, name: botName };
    await db.order.create({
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

  async update({ id }: Order, data: Prisma.OrderUpdateInput): Promise<void> {
    await retryUnavailable(() => this.db.order.update({ where: { id }, data }));
  }

  /** Ends an order and says so in its goal. The default goal only rests, unless it is done. False if it had ended already. */
  async end(order: Order, status: Exclude<Goal['status'], 'pending' | 'active'>, outcome?: string): Promise<boolean> {
    const rests = order.rank === RANK.default && status !== 'done';
    const restMs = REST.firstMs * 2 ** Math.min(order.setbacks, REST.doublings);
    const data = rests
      ? {
          notBefore: new Date(Date.now() + restMs),
          setbacks: order.setbacks + Number(status !== 'dropped' && outcome !== undefined),
          startedOver: false,
        }
      : { status: { done: 'done', blocked: 'unmet', failed: 'closed', dropped: 'closed' }[status] };
    const { count } = await retryUnavailable(() =>
      this.db.order.updateMany({ where: { id: order.id, status: 'open' }, data: { ...data, waiting: true } }),
    );
    if (count === 0) return false;
    const marked = this.goals.mark(order, rests ? 'blocked' : status, outcome);
    inBackground("store an order's end in its goal", marked);
    // A stop must not wait for a memory service that is down.
    if (status !== 'dropped') await marked.catch(() => undefined);
    return true;
  }
}
