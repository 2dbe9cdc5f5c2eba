import { distance } from '../geometry/point.ts';
import { hunt } from '../skills/hunting.ts';
import type { SourceFactory } from './source.ts';

export const mobs: SourceFactory = ({ body }) => ({
  from: 'mob',
  nearby: (wanted) =>
    wanted.mobs.flatMap((name) => {
      const { mob } = body.animals.prey([name]);
      return mob ? [[name, distance(mob.position, body.position)]] : [];
    }),
  find(step) {
    const { mob, left } = step.action === 'gather' ? body.animals.prey(step.mobs) : {};
    return { found: mob && { at: mob.position, fetch: (task) => hunt(body, task, mob) }, left };
  },
});
