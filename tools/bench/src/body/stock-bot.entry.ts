// Stock mineflayer with its pathfinder, in a process of its own: its searches block the event loop.
import mineflayer from 'mineflayer';
import pathfinding from 'mineflayer-pathfinder';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Vec3 } from 'vec3';
import type { Point } from './worlds.ts';

const [port, username = ''] = process.argv.slice(2);
const bot = mineflayer.createBot({
  host: '127.0.0.1',
  port: Number(port),
  username,
  viewDistance: 8,
  hideErrors: true,
});
bot.loadPlugin(pathfinding.pathfinder);

const orders = {
  /** Where one stands in a column, or null on water, lava or a tree. */
  async ground({ x, z }: Omit<Point, 'y'>): Promise<number | null> {
    while (!bot.blockAt(new Vec3(x, 0, z))) await sleep(50);
    let y = 319;
    while (/air|grass$|fern|poppy|dandelion/.test(bot.blockAt(new Vec3(x, y, z))?.name ?? '')) y--;
    return /water|lava|leaves|log/.test(bot.blockAt(new Vec3(x, y, z))?.name ?? '') ? null : y + 1;
  },

  /** Whether `goto` said that it arrived. */
  async travel({ x, z, limitMs }: Omit<Point, 'y'> & { limitMs: number }): Promise<boolean> {
    const timeUp = setTimeout(() => bot.pathfinder.setGoal(null), limitMs);
    return bot.pathfinder
      .goto(new pathfinding.goals.GoalNearXZ(x, z, 1))
      .then(
        () => true,
        () => false,
      )
      .finally(() => (clearTimeout(timeUp), bot.pathfinder.setGoal(null)));
  },

  findBlocks({ name, from, radius, limit }: Search): { milliseconds: number; found: Point[] } {
    const [matching, start] = [bot.registry.blocksByName[name]?.id ?? -1, performance.now()];
    const found = bot.findBlocks({
      matching,
      point: new Vec3(from.x, from.y, from.z),
      maxDistance: radius,
      count: limit,
    });
    return { milliseconds: performance.now() - start, found };
  },

  /** Reads every block within the radius, and gives the nearest. */
  scan({ name, from, radius, limit }: Search): (Point & { distance: number })[] {
    const { minStateId = 0, maxStateId = 0 } = bot.registry.blocksByName[name] ?? {};
    const [found, at] = [[] as (Point & { distance: number })[], new Vec3(0, 0, 0)];
    for (let x = from.x - radius; x <= from.x + radius; x++) {
      for (let z = from.z - radius; z <= from.z + radius; z++) {
        const column = bot.world.getColumn(x >> 4, z >> 4);
        for (let y = -64; column && y < 320; y++) {
          const state = column.getBlockStateId(at.set(x & 15, y, z & 15));
          if (state < minStateId || state > maxStateId) continue;
          const distance = Math.hypot(x - from.x, y - from.y, z - from.z);
          if (distance <= radius) found.push({ x, y, z, distance });
        }
      }
    }
    return found.sort((a, b) => a.distance - b.distance).slice(0, limit);
  },

  chunks: (): number => bot.world.getColumns().length,
};

interface Search {
  name: string;
  from: Point;
  radius: number;
  limit: number;
}

export type Orders = typeof orders;

process.on('disconnect', () => process.exit(0));
bot.on('end', () => process.exit(0));
bot.on('error', () => undefined);
await once(bot, 'spawn');
process.on('message', ({ name, input }: { name: keyof Orders; input: never }) => {
  void Promise.resolve(orders[name](input)).then((answer) => process.send?.({ answer }));
});
process.send?.({});
