import { Failure } from '@lodewright/contracts';
import { blockNamesOf, listOf, nameOf } from '../client/ids.ts';
import { chase, entityQuarry, playerQuarry, type Quarry } from '../paths/chase.ts';
import { type Destination, toColumn, toPoint, toReach } from '../paths/goals.ts';
import { isDeadEnd, walk } from '../paths/walk.ts';
import { above, distance, type Point, textOf } from '../geometry/point.ts';
import { entitiesNear } from '../client/entities.ts';
import { nearestBlocks } from '../senses/finding.ts';
import type { Task } from '../timing/task.ts';
import type { Job, Run } from '../job/job-context.ts';

export type TravelTarget =
  | { position: Omit<Point, 'y'> & { y?: number; dimension?: string } }
  | { uuid: string }
  | { entity: string }
  | { block: string };

const IN_VIEW = 256;
const FOLLOW_FAILURES = 5;

export function requireDimension({ body }: Pick<Run, 'body'>, dimension: string | undefined): void {
  if (dimension === undefined || dimension === body.dimension) return;
  throw new Failure(
    'other_dimension',
    'That is in another dimension than the bot, which uses no portals. Teleport it there.',
  );
}

/** Reports the distance as progress. It never ends the walk. */
function gauge(run: Run, step: string): () => false {
  const total = Math.round(run.distanceLeft?.() ?? 0);
  return () => (run.progress(step, Math.max(0, total - Math.round(run.distanceLeft?.() ?? 0)), total), false);
}

/** The quarry, with the job's distance kept up from wherever it was last found. */
export function tracked(run: Run, quarry: Quarry): Quarry {
  return {
    seen: () => quarry.seen(),
    async locate(task) {
      const { x, y, z } = await quarry.locate(task);
      run.distanceLeft = () => distance(run.body.position, quarry.seen() ?? { x, y, z });
      return { x, y, z };
    },
  };
}

export const travelTo: Job<{ target: TravelTarget; range?: number }> = (run, { target, range }) => {
  const { body } = run;
  const notInView = (what: string): Failure =>
    new Failure('not_in_view', `The bot sees no ${what}. Have it explore first.`);
  const arrived = (): string => `Arrived at ${textOf(body.position)}.`;
  let report: (() => false) | undefined;

  if ('uuid' in target || 'entity' in target) {
    const type = 'entity' in target ? nameOf(body.bot, 'entity', target.entity) : '';
    return async (task) => {
      const [entity] = entitiesNear(body, IN_VIEW, ({ name }) => name === type);
      const found = 'uuid' in target ? playerQuarry(body, target.uuid) : entity && entityQuarry(entity);
      if (!found) throw notInView(type);
      const quarry = tracked(run, found);
      await quarry.locate(task);
      await chase(body, task, quarry, Math.max(1, range ?? 2), { until: (report ??= gauge(run, 'walking')) });
      return arrived();
    };
  }

  const names = 'block' in target ? blockNamesOf(body.bot, [target.block]) : [];
  if ('position' in target) requireDimension(run, target.position.dimension);
  const choose = (): Destination => {
    if ('position' in target) {
      const { x, y, z } = target.position;
      if (y === undefined) return toColumn({ x, z }, range ?? 1);
      // A target inside a block, such as a remembered chest, is reached from beside it.
      const at = { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) };
      return range === undefined && !body.terrain.at(at).low && !body.terrain.at(above(at)).low
        ? toPoint(at, 1.5)
        : toPoint(at, range ?? 1);
    }
    const [block] = nearestBlocks(body, names, IN_VIEW, 1);
    if (!block) throw notInView(listOf(names));
    return range === undefined ? toReach(block, 2.5) : toPoint(block, Math.max(1, range));
  };
  let destination: Destination | undefined;
  return async (task) => {
    if (names.length > 0) await body.terrain.settles(task);
    const chosen = (destination ??= choose());
    run.distanceLeft = () => chosen.distanceFrom(body.position);
    await walk(body, task, chosen, { until: (report ??= gauge(run, 'walking')) });
    return arrived();
  };
};

export const follow: Job<{ uuid: string; range: number; seconds?: number }> = (
  run,
  { uuid, range, seconds = Infinity },
) => {
  const { body } = run;
  const quarry = tracked(run, playerQuarry(body, uuid));
  const { startedAt } = run.keep('follow', { startedAt: Date.now() });
  const elapsed = (): number => (Date.now() - startedAt) / 1000;
  const isOver = (): boolean => {
    run.progress('following', Math.floor(elapsed()), seconds === Infinity ? null : seconds);
    return elapsed() >= seconds;
  };
  const keepUp = async (task: Task): Promise<void> => {
    await chase(body, task, quarry, range, { until: isOver });
    // A block of slack, so that the bot does not shuffle at each small move.
    await task.until(() => {
      const at = quarry.seen();
      if (at) body.face(above(at, 1.6));
      return isOver() || !at || distance(at, body.position) > range + 1;
    }, Infinity);
  };
  return async (task) => {
    // A player who flies or jumps a gap is often within reach again a moment later.
    for (let failures = 0; !isOver(); await task.tick()) {
      try {
        await keepUp(task);
        failures = 0;
      } catch (error) {
        if (!isDeadEnd(error) || ++failures >= FOLLOW_FAILURES) throw error;
        await task.wait(1_000);
      }
    }
    return `Followed for ${Math.round(elapsed())} s.`;
  };
};
