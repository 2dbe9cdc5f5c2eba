import {
  addGoal,
  changeGoal,
  Failure,
  getGoal,
  type Goal,
  type InputOf,
  listGoals,
  type OutputOf,
  type Principal,
  type Writer,
} from '@lodewright/contracts';
import { Handles, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { authorshipOf, isConfined, ownedBy, requireMayChange, rewrittenBy } from '../authorship.ts';
import { Database } from '../database.ts';
import { type Goal as Row, Prisma } from '../generated/client.ts';
import { goalsVisibleTo } from '../visibility.ts';
import { GoalTree, type Node, UNFINISHED } from './tree.ts';

const MAX_DEPTH = 16;
const MAX_UNFINISHED = { confined: 100, others: 2_000 };

type Db = Prisma.TransactionClient;

export function view(row: Row): Goal {
  const { id, parent, title, priority, outcome, revision } = row;
  const [status, doneWhen] = [row.status as Goal['status'], row.doneWhen as Goal['doneWhen']];
  const editor = row.editor as Goal['editor'];
  return { id, parent, title, priority, status, outcome, doneWhen, revision, editor, ...authorshipOf(row) };
}

const asJson = (doneWhen: Goal['doneWhen'] | undefined): Prisma.InputJsonValue | typeof Prisma.DbNull | undefined =>
  doneWhen === null ? Prisma.DbNull : (storable(doneWhen) as Prisma.InputJsonValue | undefined);

async function find(db: Db, worldId: string, id: number, reader: Principal | undefined): Promise<Row> {
  const row = await db.goal.findFirst({ where: { worldId, id, ...goalsVisibleTo(reader) } });
  if (!row) throw new Failure('not_found', `There is no goal ${id}. goal_list shows them.`);
  return row;
}

export async function treeOf(
  db: Db,
  worldId: string,
  finished: boolean,
  only: Prisma.GoalWhereInput = {},
): Promise<GoalTree> {
  const select = { id: true, parent: true, status: true, priority: true };
  return new GoalTree(
    (await db.goal.findMany({
      where: { worldId, ...only, status: finished ? undefined : { in: UNFINISHED } },
      select,
    })) as Node[],
  );
}

/** `id` is the goal that moves, and null for a new one. */
async function requirePlaceUnder(db: Db, writer: Writer, parentId: number, id: number | null): Promise<void> {
  const parent = await find(db, writer.worldId, parentId, writer.principal);
  requireMayChange(writer, parent);
  const tree = await treeOf(db, writer.worldId, true);
  const path = tree.pathTo(parentId);
  if (id !== null && path.includes(id)) {
    throw new Failure(
      'goal_cycle',
      `Goal ${parentId} is goal ${id} or a step of it, so that would be a cycle. Choose another parent.`,
    );
  }
  if (path.length + (id === null ? 1 : tree.heightOf(id)) > MAX_DEPTH) {
    throw new Failure('invalid_input', `Goals nest at most ${MAX_DEPTH} deep. Choose a higher parent.`);
  }
  if (!UNFINISHED.includes(parent.status as Goal['status'])) {
    throw new Failure(
      'invalid_input',
      `Goal ${parentId} is ${parent.status}, so a step of it would never come up. Reopen it first.`,
    );
  }
}

/** A goal's status decides whether its steps come up, so a change must not hide a step, or open one that stays hidden. */
async function requireStepsAllow(db: Db, writer: Writer, goal: Row, status: Goal['status'] | undefined): Promise<void> {
  const tree = await treeOf(db, writer.worldId, true);
  const steps = tree.walk(false, goal.id).map(({ id }) => id);
  if (status === 'done' && steps.length > 0) {
    throw new Failure(
      'goal_not_met',
      `Goal ${steps[0]}, a step of this one, is unfinished. Finish or drop the steps first.`,
    );
  }
  const finished = tree.nodesOf(tree.pathTo(goal.parent)).find((above) => !UNFINISHED.includes(above.status));
  if (finished && status && UNFINISHED.includes(status)) {
    throw new Failure(
      'invalid_input',
      `Goal ${finished.id}, above this one, is ${finished.status}. Reopen that first.`,
    );
  }
  for (const step of await db.goal.findMany({ where: { id: { in: steps } } })) requireMayChange(writer, step);
}

async function requireRoom(db: Db, { worldId, principal }: Writer): Promise<void> {
  const limit = MAX_UNFINISHED[isConfined(principal) ? 'confined' : 'others'];
  if ((await db.goal.count({ where: { worldId, ownerId: principal.id, status: { in: UNFINISHED } } })) < limit) return;
  throw new Failure('memory_full', `You have ${limit} unfinished goals, the most allowed. Finish or drop one first.`);
}

@Injectable()
export class Goals {
  constructor(private readonly db: Database) {}

  @Handles(addGoal)
  add({ writer, fields }: InputOf<typeof addGoal>): Promise<Goal> {
    const { worldId } = writer;
    return this.db.writing(worldId, async (db) => {
      await requireRoom(db, writer);
      if (fields.parent !== null) await requirePlaceUnder(db, writer, fields.parent, null);
      const data = {
        worldId,
        status: 'pending',
        ...storable(fields),
        doneWhen: asJson(fields.doneWhen),
        ...ownedBy(writer),
      };
      return view(await db.goal.create({ data }));
    });
  }

  @Handles(changeGoal)
  change({ writer, id, changes, revision }: InputOf<typeof changeGoal>): Promise<Goal> {
    return this.db.writing(writer.worldId, async (db) => {
      const row = await find(db, writer.worldId, id, writer.principal);
      requireMayChange(writer, row);
      if (revision !== undefined && revision !== row.revision) {
        throw new Failure('busy', 'The goal changed while its condition was being checked. Try again.');
      }
      if (
        writer.principal.role === 'companion' &&
        (typeof changes.doneWhen === 'string' || changes.doneWhen === null) &&
        row.doneWhen &&
        typeof row.doneWhen !== 'string'
      ) {
        throw new Failure(
          'refused',
          'A condition that is checked cannot be swapped for words, or cleared. Give another condition.',
        );
      }
      if (changes.doneWhen !== undefined && (changes.status ?? row.status) === 'done') {
        throw new Failure('invalid_input', 'A goal that is done keeps its condition. Give it another status too.');
      }
      const reopens =
        UNFINISHED.some((status) => status === changes.status) && !UNFINISHED.some((status) => status === row.status);
      if (changes.status || changes.parent !== undefined) await requireStepsAllow(db, writer, row, changes.status);
      if (reopens) await requireRoom(db, writer);
      if (changes.parent && changes.parent !== row.parent) await requirePlaceUnder(db, writer, changes.parent, id);
      const writesText = Boolean(changes.title ?? changes.outcome ?? changes.doneWhen);
      const author = writesText && rewrittenBy(writer, row);
      const data = { ...storable(changes), doneWhen: asJson(changes.doneWhen), ...author, revision: row.revision + 1 };
      return view(await db.goal.update({ where: { id }, data }));
    });
  }

  @Handles(getGoal)
  async get({ worldId, id, reader }: InputOf<typeof getGoal>): Promise<Goal> {
    return view(await find(this.db, worldId, id, reader));
  }

  @Handles(listGoals)
  async list({
    worldId,
    reader,
    finished,
    offset,
    limit,
  }: InputOf<typeof listGoals>): Promise<OutputOf<typeof listGoals>> {
    // A companion's or a vote winner's goals are listed for an operator, but come up as the next only for their owner.
    const ofRole = (role: Principal['role']): Prisma.GoalWhereInput => ({ owner: { path: ['role'], equals: role } });
    const own = reader?.role === 'vote-winner' ? [{ ownerId: reader.id, ...ofRole('vote-winner') }] : [];
    const forReader: Prisma.GoalWhereInput =
      reader?.role === 'companion'
        ? { ownerId: reader.id }
        : { OR: [{ NOT: [ofRole('companion'), ofRole('vote-winner')] }, ...own] };
    const [tree, toWorkOn] = await Promise.all([
      treeOf(this.db, worldId, finished, goalsVisibleTo(reader)),
      treeOf(this.db, worldId, false, forReader),
    ]);
    const all = tree.walk(finished);
    const page = all.slice(offset, offset + limit);
    const path = toWorkOn.pathTo(toWorkOn.next());
    const rows = await this.db.goal.findMany({ where: { id: { in: [...page.map(({ id }) => id), ...path] } } });
    const goalOf = (id: number): Goal[] => rows.filter((row) => row.id === id).map(view);
    return {
      goals: page.flatMap(({ id, depth }) => goalOf(id).map((goal) => ({ goal, depth }))),
      total: all.length,
      path: path.flatMap(goalOf),
    };
  }
}
