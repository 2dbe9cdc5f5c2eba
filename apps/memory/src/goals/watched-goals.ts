import {
  type Condition,
  type InputOf,
  listWatchedGoals,
  listWatchedWorlds,
  type OutputOf,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import { treeOf, view } from './goals.ts';
import { UNFINISHED } from './tree.ts';

const PAGE = 50;
/** Whoever has just written a goal may still be adding its steps, or queuing it as a task. */
const SETTLE_MS = 5_000;

const asksForPlace = ({ at, all, any }: Condition): boolean =>
  at !== undefined || (all ?? any ?? []).some(asksForPlace);

/** The goals that need nothing more than their condition to be done. */
@Injectable()
export class WatchedGoals {
  constructor(private readonly db: Database) {}

  @Handles(listWatchedWorlds)
  async worlds(): Promise<OutputOf<typeof listWatchedWorlds>> {
    const rows = await this.db.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT world_id AS id FROM lodewright_memory.goals
      WHERE status = ANY(${UNFINISHED}) AND jsonb_typeof(done_when) = 'object'`;
    return { worldIds: rows.map(({ id }) => id) };
  }

  @Handles(listWatchedGoals)
  async list({ worldId, after }: InputOf<typeof listWatchedGoals>): Promise<OutputOf<typeof listWatchedGoals>> {
    const ids = await this.db.$queryRaw<{ id: number }[]>`
      SELECT id FROM lodewright_memory.goals
      WHERE world_id = ${worldId} AND id > ${after} AND status = ANY(${UNFINISHED}) AND jsonb_typeof(done_when) = 'object'
      ORDER BY id LIMIT ${PAGE}`;
    const settled = { id: { in: ids.map(({ id }) => id) }, updatedAt: { lt: new Date(Date.now() - SETTLE_MS) } };
    const [rows, tree] = await Promise.all([
      this.db.goal.findMany({ where: settled }),
      treeOf(this.db, worldId, false),
    ]);
    const live = new Set(tree.walk(false).map(({ id }) => id));
    const goals = rows.map(view).filter(({ id, parent, doneWhen }) => {
      if (!live.has(id) || tree.walk(false, id).length > 0) return false;
      // "Come back home" holds before the trip has begun, so such a step waits for its turn.
      return parent === null || !asksForPlace(doneWhen as Condition) || tree.walk(false, parent)[0]?.id === id;
    });
    return { goals, next: ids[PAGE - 1]?.id ?? null };
  }
}
