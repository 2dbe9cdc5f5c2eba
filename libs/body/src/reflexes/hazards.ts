import type { Body } from '../body/body.ts';
import { above, distance, type Point } from '../geometry/point.ts';
import { steer } from '../paths/steering.ts';
import type { Task } from '../timing/task.ts';

const HURTS_INSIDE = /^(lava|(soul_)?(camp)?fire|sweet_berry_bush|wither_rose)$/;
const RADIUS = 8;
const MAX_TICKS = 200;

/** Magma hurts from under the feet, unless one sneaks. */
const isOnMagma = ({ position, terrain }: Body): boolean => terrain.at(above(position, -0.2)).name === 'magma_block';

function isInHazard({ position: { x, y, z }, terrain }: Body): boolean {
  return [-0.29, 0.29].some((dx) =>
    [-0.29, 0.29].some((dz) => HURTS_INSIDE.test(terrain.at({ x: x + dx, y, z: z + dz }).name)),
  );
}

export const touchesHazard = (body: Body): boolean => isInHazard(body) || isOnMagma(body);

/** Routes never cross what hurts, so the way out of it is straight to the nearest safe ground. */
export async function leaveHazard(body: Body, task: Task): Promise<void> {
  const { terrain, feet, position, bot } = body;
  const start = { x: position.x, y: position.y, z: position.z };
  const around = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS);
  const isSafe = (at: Point): boolean =>
    terrain.at(at).low && terrain.at(above(at)).open && (terrain.at(above(at, -1)).floor || terrain.at(at).water);
  const gap = (at: Point): number => distance(position, { ...at, x: at.x + 0.5, z: at.z + 0.5 });
  const [refuge] = around
    .flatMap((dx) =>
      around.flatMap((dz) => [-1, 0, 1].map((dy) => ({ x: feet.x + dx, y: feet.y + dy, z: feet.z + dz }))),
    )
    .filter(isSafe)
    .sort((a, b) => gap(a) - gap(b));
  for (let ticks = 0; ticks < MAX_TICKS && (touchesHazard(body) || (refuge && gap(refuge) > 0.4)); ticks++) {
    // Teleported: a straight run back would cross land that it has not looked at.
    if (distance(body.position, start) > 2 * RADIUS) return;
    if (refuge) steer(body, refuge, true);
    // Sneaking also keeps it from stepping down.
    const stepsDown = refuge !== undefined && refuge.y < body.position.y - 0.5 && gap(refuge) < 2;
    bot.setControlState('sneak', isOnMagma(body) && !isInHazard(body) && !stepsDown);
    const climbs = refuge !== undefined && refuge.y > body.position.y + 0.5 && gap(refuge) < 2;
    bot.setControlState('jump', terrain.at(body.position).lava || climbs);
    await task.tick();
  }
}
