import { BOT } from '@lodewright/e2e/arena';
import { atLeast, type Figure, type Scale } from '../figure.ts';
import { inWorlds, type World } from './worlds.ts';

const GOALS = ['iron_pickaxe', 'diamond'];
const SIDE_BY_SIDE = 5;

/** The game's seconds until each goal, or NaN. The console only reads: the clock, and the bot's inventory. */
async function play(world: World): Promise<number[]> {
  const read = async (command: string): Promise<number> =>
    Number(/\d+/.exec(await world.game.console(command))?.[0] ?? 0);
  const [start, seconds] = [await read('time query gametime'), [] as number[]];
  for (const item of GOALS) {
    const { error } = await world.job('obtain', { item });
    if (error) console.log(`  Seed ${world.seed}, ${item}: ${error.message}`);
    const has = (await read(`clear ${BOT} ${item} 0`)) > 0;
    seconds.push(has ? ((await read('time query gametime')) - start) / 20 : NaN);
  }
  return seconds;
}

/** One `obtain` for each goal, from the spawn at dawn with an empty inventory, in survival on easy. */
export async function benchObtaining({ quick }: Scale): Promise<Figure[]> {
  const seeds = quick ? [1, 2] : [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const times: number[][] = [];
  for (let from = 0; from < seeds.length; from += SIDE_BY_SIDE)
    times.push(...(await inWorlds(seeds.slice(from, from + SIDE_BY_SIDE), play)));
  return GOALS.flatMap((item, goal) => {
    const seconds = times.map((each) => each[goal] ?? NaN);
    const needed = Math.floor(seeds.length * (item === 'diamond' ? 0.8 : 0.9));
    return [
      atLeast(
        `Worlds of ${seeds.length} in which obtain gets ${item}`,
        seconds.filter(Number.isFinite).length,
        '',
        needed,
      ),
      ...seconds.map((value, index) => ({ name: `  seed ${seeds[index]}, game time`, value, unit: 's' })),
    ];
  });
}
