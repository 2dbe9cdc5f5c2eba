import { BOT } from '@lodewright/e2e/arena';
import { atLeast, type Figure, type Scale } from '../figure.ts';
import { playTrials } from './trials.ts';
import type { World } from './worlds.ts';

const GOALS = ['iron_pickaxe', 'diamond'];

/** For each goal that was reached, the game's seconds until then. The console only reads: the clock, and the inventory. */
async function play(world: World): Promise<Record<string, number | string>> {
  const [start, outcome] = [await world.read('time query gametime'), {} as Record<string, number | string>];
  for (const item of GOALS) {
    const { error } = await world.job('obtain', { item });
    const has = (await world.read(`clear ${BOT} ${item} 0`)) > 0;
    outcome[item] = has ? ((await world.read('time query gametime')) - start) / 20 : (error?.message ?? 'It has none.');
  }
  return outcome;
}

/** One `obtain` for each goal, from the spawn at dawn with an empty inventory, in survival on easy. */
export async function benchObtaining({ quick }: Scale): Promise<Figure[]> {
  const seeds = quick ? [1, 2] : [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const times = await playTrials(
    'obtaining',
    seeds.map((seed) => ({ source: seed, trials: [{ name: `seed ${seed}`, play }] })),
  );
  return GOALS.flatMap((item) => {
    const seconds = times.map((each) => Number(each[item]));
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
