import { Failure } from '@lodewright/contracts';
import type { JobContext } from '../job/job-context.ts';
import { toColumn } from '../paths/goals.ts';
import { isDeadEnd, walk } from '../paths/walk.ts';
import { yawOf } from '../senses/self.ts';
import type { Task } from '../timing/task.ts';

const MAX_DEAD_ENDS = 5;
/** Any part of the chunk will do. */
const RANGE = 7;
const LOOK_EVERY_MS = 1_000;

/** Walks to the best unmapped chunk, unless `until` ends it sooner. Those that it cannot reach are marked in the map. */
export async function exploreLeg({ body, mapping }: JobContext, task: Task, until: () => boolean): Promise<void> {
  for (let deadEnds = 1; ; deadEnds++) {
    await body.terrain.settles(task);
    await task.race(mapping.update());
    const target = await task.race(body.connector.ask('frontier', { place: body.place, yaw: yawOf(body) }));
    if (!target)
      throw new Failure(
        'all_explored',
        'No unmapped chunk that the bot can reach is within 1,000 blocks. Send it farther.',
      );
    try {
      return await walk(body, task, toColumn(target, RANGE), { until });
    } catch (error) {
      // A bot that is shut in says nothing about the chunk.
      if (!isDeadEnd(error) || error.code === 'stuck') throw error;
      await task.race(
        body.connector.ask('unreachable', { dimension: body.dimension, x: target.x >> 4, z: target.z >> 4 }),
      );
      if (deadEnds >= MAX_DEAD_ENDS) throw error;
    }
  }
}

/** A test that is too dear for every step, made once a second. */
export function nowAndThen(test: () => boolean): () => boolean {
  let [last, answer] = [-Infinity, false];
  return () => {
    if (!answer && performance.now() - last >= LOOK_EVERY_MS) [last, answer] = [performance.now(), test()];
    return answer;
  };
}
