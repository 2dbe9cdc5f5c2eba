import { type Point, textOf } from '../geometry/point.ts';
import { carried, hold } from '../hands/inventory.ts';
import { placeHeld } from '../hands/placing.ts';
import type { JobContext } from '../job/job-context.ts';
import { toReach } from '../paths/goals.ts';
import { isDeadEnd, isRefusal, walk } from '../paths/walk.ts';
import { fetchDrops } from '../skills/drops.ts';
import type { Task } from '../timing/task.ts';

/** Sows again what one job has reaped. */
export class Replanter {
  private readonly bare: (Point & { seed: string })[];

  constructor(private readonly job: JobContext) {
    this.bare = job.keep('bare', []);
    job.cleanups.push(() => {
      const at = this.bare.find((spot) => job.body.terrain.at(spot).replaceable);
      if (at) job.note(`The bot reaped at ${textOf(at)}, and did not get to sow ${at.seed} there again.`);
    });
  }

  /** Call it before reaping, since a reflex may come between. */
  owe({ x, y, z }: Point, seed: string): void {
    this.bare.push({ x, y, z, seed });
  }

  async sow(task: Task): Promise<void> {
    const { body } = this.job;
    for (const at of [...this.bare]) {
      try {
        const isBare = (): boolean => body.terrain.at(at).replaceable;
        if (isBare() && carried(body, at.seed) === 0) await fetchDrops(body, task, at, [at.seed]);
        if (isBare() && carried(body, at.seed) === 0) continue;
        if (isBare()) {
          await walk(body, task, toReach(at), { digs: 'never', maxVisited: 3_000 });
          await hold(body, task, at.seed);
          await placeHeld(body, task, at, { faces: [1], purpose: 'sowing' });
        }
        this.bare.splice(this.bare.indexOf(at), 1);
      } catch (error) {
        if (!isDeadEnd(error) && !isRefusal(error)) throw error;
      }
    }
  }
}
