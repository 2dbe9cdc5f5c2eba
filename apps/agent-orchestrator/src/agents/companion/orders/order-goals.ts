import {
  changeGoal,
  type Condition,
  getGoal,
  type Goal,
  inspectPlayer,
  listGoals,
  plainWording,
  type Principal,
  undefinedOn,
} from '@lodewright/contracts';
import { retryUnavailable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Order } from '../../../generated/client.ts';
import { describeCondition, judge } from '../../../tools/goals/conditions.ts';
import { type World, Worlds } from '../../../tools/memories/worlds.ts';

type OrderRef = Pick<Order, 'serverId' | 'principal' | 'goalId'>;

export const isFinished = ({ status }: Goal): boolean => ['done', 'failed', 'dropped'].includes(status);

/** What the world shows of a goal. `checked` is null for a goal that has no condition that can be checked. */
export interface Verdict {
  checked: string | null;
  missing: string[];
}

/** The goals behind the companion's orders, read and written with the rights of each order's player. */
@Injectable()
export class OrderGoals {
  constructor(private readonly worlds: Worlds) {}

  /** Undefined if there is none in this world. */
  get(order: OrderRef): Promise<Goal | undefined> {
    return retryUnavailable(async () => {
      if (order.goalId === null) return undefined;
      const { ask, worldId } = await this.worldOf(order);
      return ask(getGoal, { worldId, id: order.goalId }).catch(undefinedOn('not_found'));
    });
  }

  /** A goal that is finished stays as it is. */
  async mark(order: OrderRef, status: Goal['status'], outcome?: string): Promise<void> {
    const goal = await this.get(order);
    if (!goal || isFinished(goal)) return;
    const { ask, writer, worldId } = await this.worldOf(order);
    if (status === 'done') {
      // Steps that the model added and left open would keep a goal that the world confirms from being done.
      const { goals } = await ask(listGoals, { worldId, finished: false, offset: 0, limit: 50 });
      for (const { goal: step } of goals.filter((entry) => entry.goal.parent === goal.id))
        await ask(changeGoal, { writer, id: step.id, changes: { status: 'dropped' } });
    }
    await ask(changeGoal, { writer, id: goal.id, changes: { status, outcome: outcome?.slice(0, 1_000) } });
  }

  check(order: OrderRef, { doneWhen }: Goal): Promise<Verdict> {
    return retryUnavailable(async () => {
      if (doneWhen === null || typeof doneWhen === 'string') return { checked: null, missing: [] };
      const { ask } = await this.worldOf(order);
      const read = (text: string): string => plainWording(text).replace('minecraft:', '');
      const { missing, unchecked } = await judge(doneWhen, ask, read);
      return {
        checked: missing.length === 0 && unchecked.length > 0 ? null : describeCondition(doneWhen, read),
        missing,
      };
    });
  }

  /**
   * Makes a new goal active. "Get me a pickaxe" asks for one more than the player has, so what they have is added to the
   * count: now and not when they asked, since an earlier order may have brought them one.
   */
  async begin(order: OrderRef, { id, doneWhen }: Goal): Promise<Goal> {
    const { ask, writer } = await this.worldOf(order);
    const raised = async (condition: Condition): Promise<Condition> => {
      const { has, all, any } = condition;
      if (all ?? any) return { [all ? 'all' : 'any']: await Promise.all((all ?? any ?? []).map(raised)) };
      if (has?.player === undefined) return condition;
      const { items } = await ask(inspectPlayer, { player: has.player });
      const held = (items ?? []).reduce((sum, { id, count }) => sum + (plainWording(id) === has.item ? count : 0), 0);
      return { has: { ...has, count: has.count + held } };
    };
    const condition = doneWhen && typeof doneWhen === 'object' ? { doneWhen: await raised(doneWhen) } : {};
    return ask(changeGoal, { writer, id, changes: { status: 'active', ...condition } });
  }

  private worldOf({ serverId, principal }: OrderRef): Promise<World> {
    return this.worlds.of({ serverId, principal: principal as Principal, tainted: false });
  }
}
