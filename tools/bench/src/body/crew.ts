import { CrewArena, type Plot } from '@lodewright/e2e/crew-arena';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { atLeast, atMost, type Figure, percentile, type Scale } from '../figure.ts';
import { megabytesOfChildren } from '../processes.ts';
import { type Building, buildingOf, materialsOf, type Task } from './building.ts';
import { raise, shareBuilt } from './minecollab.ts';

const BOTS = ['Ash', 'Birch', 'Cedar', 'Dune', 'Elm'];
const CALLS = 1_000;

/** With the materials, and earth for scaffold, in a barrel beside the site. */
async function secondsToBuild(plot: Plot, building: Building): Promise<[seconds: number, share: number]> {
  const items = materialsOf(building).map((item, slot) => `{Slot:${slot}b,${item}}`);
  await plot.build(`setblock ~-3 ~ ~3 barrel{Items:[${items.join()}]}`);
  await plot.stack.tool('view_container', { bot: plot.bots[0], ...plot.at(-3, 0, 3) });
  await plot.give(plot.bots.map(() => ({ diamond_pickaxe: 1, diamond_axe: 1, diamond_shovel: 1 })));
  const start = Date.now();
  await raise(plot, building, start + 1_000_000);
  return [(Date.now() - start) / 1000, await shareBuilt(plot, building)];
}

async function slowestCalls({ stack }: CrewArena): Promise<number> {
  const times: number[] = [];
  for (let call = 0; call < CALLS; call++, await sleep(5)) {
    const start = performance.now();
    await stack.tool('list_players');
    times.push(performance.now() - start);
  }
  return percentile(times, 0.99);
}

/** What more bots gain, and what they cost. With a folder of MineCollab's files, they also build its church. */
export async function benchCrew({ folder }: Scale): Promise<Figure[]> {
  const arena = await CrewArena.start(BOTS);
  const { stack } = arena;
  try {
    await sleep(20_000);
    const sizes = megabytesOfChildren(stack.connection.pids['mc-connector'] ?? 0);
    await slowestCalls(arena);
    const idle = await slowestCalls(arena);
    const wood = await arena.nextPlot(BOTS);
    await wood.build('fill ~6 ~ ~-20 ~36 ~1 ~20 dirt');
    for (const bot of BOTS) await stack.tool('collect_blocks', { bot, blocks: ['dirt'], count: 500 });
    await sleep(3_000);
    const busy = await slowestCalls(arena);
    const states = await Promise.all(BOTS.map((bot) => stack.tool('job_cancel', { bot })));
    const figures = [
      atMost('An idle bot, the largest of five', Math.max(...sizes), 'MB', 120),
      atLeast('Bots that were at work', states.filter(({ status }) => status === 'cancelled').length, '', BOTS.length),
      atMost('p99 of list_players with five at work, against idle', busy / idle, 'times', 2),
      { name: '  idle', value: idle, unit: 'ms' },
    ];
    if (!folder) return figures;

    const [task] = Object.values(JSON.parse(readFileSync(join(folder, 'church.json'), 'utf8')) as Record<string, Task>);
    const church = buildingOf(task as Task);
    const [alone, aloneShare] = await secondsToBuild(await arena.nextPlot(BOTS.slice(0, 1)), church);
    const [three, threeShare] = await secondsToBuild(await arena.nextPlot(BOTS.slice(0, 3)), church);
    return [
      ...figures,
      atMost('The church by three bots, against one', three / alone, 'times', 0.5),
      { name: '  by one', value: alone, unit: 's' },
      { name: '  by three', value: three, unit: 's' },
      atLeast('  of its blocks in place, the worse of the two', 100 * Math.min(aloneShare, threeShare), '%', 99),
    ];
  } finally {
    await stack.stop();
  }
}
