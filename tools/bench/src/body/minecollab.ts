import type { Job } from '@lodewright/e2e/arena';
import { CrewArena, type Plot } from '@lodewright/e2e/crew-arena';
import { schematicOf } from '@lodewright/e2e/schematic';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { atLeast, type Figure, median, type Scale } from '../figure.ts';
import { type Building, buildingOf, type Task as BuildingTask } from './building.ts';

type Counts = Record<string, number>;

interface Task extends Partial<BuildingTask> {
  agent_count: number;
  initial_inventory: Record<string, Counts>;
  target?: string | Counts;
  number_of_target?: number;
  /** In seconds. */
  timeout?: number;
}

interface Played {
  kind: string;
  /** Of a building, the share of its blocks. */
  score: number;
  seconds: number;
  remark?: string;
}

/** MineCollab's own, for a task that names none. */
const USUAL_TIMEOUT = 300;
const CREW_SIZE = 3;

/**
 * The tasks come with no world. This has what MineCollab's has for cooking. Its animals, mushrooms, pumpkins and cane are moved
 * away from the fields and the kitchen, since on settled land the bots would leave them.
 */
const FARM = [
  ...['wheat[age=7]', 'carrots[age=7]', 'beetroots[age=3]', 'potatoes[age=7]'].flatMap((crop, row) => [
    `fill ~-20 ~-1 ~${7 * row - 14} ~-15 ~-1 ~${7 * row - 9} farmland[moisture=7]`,
    `fill ~-20 ~ ~${7 * row - 14} ~-15 ~ ~${7 * row - 9} ${crop}`,
  ]),
  ...['setblock ~-10 ~ ~-2 crafting_table', 'setblock ~-10 ~ ~ furnace', 'setblock ~-10 ~ ~2 smoker'],
  ...[
    'fill ~14 ~-1 ~-14 ~17 ~-1 ~-11 mycelium',
    'fill ~14 ~ ~-14 ~17 ~ ~-13 red_mushroom',
    'fill ~14 ~ ~-12 ~17 ~ ~-11 brown_mushroom',
  ],
  ...['fill ~14 ~ ~14 ~18 ~ ~14 pumpkin', 'fill ~20 ~-1 ~-3 ~20 ~-1 ~3 water', 'fill ~19 ~ ~-3 ~19 ~1 ~3 sugar_cane'],
  ...['chicken', 'cow', 'pig', 'rabbit', 'sheep'].flatMap((animal, kind) =>
    Array.from({ length: 8 }, (_, index) => `summon ${animal} ~${22 + index} ~ ~${6 * kind - 12 + (index % 3)}`),
  ),
];

const remarkOf = (job: Job): string | undefined =>
  job.status === 'done' ? undefined : (job.error?.message ?? JSON.stringify(job));

async function obtain(
  plot: Plot,
  { target = '', number_of_target: count = 1 }: Task,
  deadline: number,
): Promise<Pick<Played, 'score' | 'remark'>> {
  const wanted = Object.entries(typeof target === 'string' ? { [target]: count } : target);
  let remark: string | undefined;
  for (const [item, count] of wanted)
    remark ??= remarkOf(await plot.job('obtain', { item, count, bots: plot.bots }, deadline));
  const held = await Promise.all(
    wanted.map(async ([item, count]) => (await plot.count(plot.bots[0] ?? '', item)) >= count),
  );
  return { score: Number(held.every(Boolean)), remark };
}

/** Block by block, by the server's word. A torch may hang on the wall. */
export async function shareBuilt(plot: Plot, { width, length, blocks }: Building): Promise<number> {
  let [right, all] = [0, 0];
  for (const [index, block] of blocks.entries()) {
    if (block === 'air') continue;
    const at = `~${4 + (index % width)} ~${Math.floor(index / width / length)} ~${Math.floor(index / width) % length}`;
    const isThere = async (name: string): Promise<boolean> =>
      (await plot.run(`execute if block ${at} ${name}`)).includes('passed');
    right += Number((await isThere(block)) || (block === 'torch' && (await isThere('wall_torch'))));
    all++;
  }
  return right / all;
}

/** Returns when the job has ended. The building's corner is at `~4 ~ ~`. */
export async function raise(plot: Plot, building: Building, deadline: number): Promise<Job> {
  const file = `plot${plot.at(0, 0, 0).x}.schem`;
  await plot.stack.upload(file, schematicOf(building.blocks, building));
  return plot.job('place_structure', { file, origin: plot.at(4, 0, 0), bots: plot.bots }, deadline);
}

async function play(arena: CrewArena, crew: string[], kind: string, task: Task): Promise<Played> {
  const plot = await arena.nextPlot(crew.slice(0, task.agent_count));
  if (kind === 'cooking') await plot.run(...FARM);
  await plot.give(plot.bots.map((_, index) => task.initial_inventory[index] ?? {}));
  const start = Date.now();
  const deadline = start + (task.timeout ?? USUAL_TIMEOUT) * 1000;
  if (!task.blueprint) return { kind, ...(await obtain(plot, task, deadline)), seconds: (Date.now() - start) / 1000 };
  const building = buildingOf({ blueprint: task.blueprint });
  const remark = remarkOf(await raise(plot, building, deadline));
  return { kind, seconds: (Date.now() - start) / 1000, score: await shareBuilt(plot, building), remark };
}

/** Plays the tasks in a folder of MineCollab's files, with `SIDE_BY_SIDE` crews at once. `KINDS` narrows them. */
export async function benchMineCollab({ quick, folder }: Scale): Promise<Figure[]> {
  if (!folder) return [{ name: 'minecollab needs a folder: npm run bench -- minecollab FOLDER', value: 0, unit: '' }];
  const targets = { church: 99, pyramid: 99, cooking: 90, crafting: 95 };
  const kinds = process.env.KINDS?.split(',') ?? Object.keys(targets).filter((kind) => !quick || kind !== 'church');
  const queue = kinds.flatMap((kind) =>
    Object.entries(JSON.parse(readFileSync(join(folder, `${kind}.json`), 'utf8')) as Record<string, Task>)
      .filter((_, index) => !quick || index % 30 === 0)
      .map(([name, task]) => ({ kind, name, task })),
  );
  const crews = Array.from({ length: Number(process.env.SIDE_BY_SIDE ?? 1) }, (_, crew) =>
    Array.from({ length: CREW_SIZE }, (_, index) => `Crew${crew}_${index}`),
  );
  const arena = await CrewArena.start(crews.flat());
  const played: Played[] = [];
  try {
    await Promise.all(
      crews.map(async (crew) => {
        for (let next; (next = queue.shift());) {
          const result = await play(arena, crew, next.kind, next.task);
          played.push(result);
          if (result.score < 1 || process.env.PROGRESS)
            console.log(
              `  ${next.name}: ${result.score.toFixed(2)} in ${result.seconds.toFixed(0)} s. ${result.remark ?? ''}`,
            );
        }
      }),
    );
  } finally {
    await arena.stack.stop();
  }
  console.log(
    '  Unlike in the paper: the practice server, no model, one planner that sees every inventory, and no hidden recipes.',
  );
  return kinds.flatMap((kind) => {
    const own = played.filter((each) => each.kind === kind);
    const percent = (100 * own.reduce((sum, { score }) => sum + score, 0)) / own.length;
    const name =
      own.length > 1 || !/church|pyramid/.test(kind)
        ? `${kind}: of ${own.length} tasks, done`
        : `${kind}: of its blocks, in place`;
    return [
      atLeast(name, percent, '%', targets[kind as keyof typeof targets]),
      { name: '  in, at the median', value: median(own.map(({ seconds }) => seconds)), unit: 's' },
    ];
  });
}
