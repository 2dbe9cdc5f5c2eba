import { atLeast, atMost, type Figure, median, type Scale } from '../figure.ts';
import { megabytesOf } from '../processes.ts';
import { inWorlds } from './worlds.ts';

const SAMPLE_MS = 5_000;

/** The resident memory of the connector and its bot, early and late in one long `explore`. */
export async function benchExploring({ quick }: Scale): Promise<Figure[]> {
  const distance = quick ? 1_000 : 5_000;
  const [figures = []] = await inWorlds([1], async (world) => {
    await world.pacify();
    const [, pid = 0] =
      Object.entries(world.stack.connection.pids).find(([name]) => name.startsWith('mc-connector')) ?? [];
    const samples: number[] = [];
    const sampler = setInterval(() => samples.push(megabytesOf(pid)), SAMPLE_MS);
    const { progress, error } = await world.job('explore', { distance }).finally(() => clearInterval(sampler));
    if (error) console.log(`  ${error.message}`);
    const fifth = Math.floor(samples.length / 5);
    const [early, late] = [median(samples.slice(fifth, 2 * fifth)), median(samples.slice(-fifth))];
    return [
      atLeast('Blocks explored', progress.done, '', distance),
      { name: 'Connector and bot in the second fifth of the way', value: early, unit: 'MB' },
      atMost('  in the last fifth', late, 'MB', Math.round(early * 1.1)),
    ];
  });
  return figures;
}
