import { Arena, BOT, type Job } from '@lodewright/e2e/arena';
import { schematicOf } from '@lodewright/e2e/schematic';
import { readFileSync } from 'node:fs';
import { atLeast, type Figure, type Scale } from '../figure.ts';

const SLOTS = 27;

/** A task of MineCollab: for each level, rows of block names. */
export interface Task {
  blueprint: { levels: { placement: string[][] }[] };
}

export interface Building {
  width: number;
  length: number;
  /** Along x, then z, then y. */
  blocks: string[];
}

export function buildingOf({ blueprint: { levels } }: Task): Building {
  const [width, length] = [levels[0]?.placement[0]?.length ?? 0, levels[0]?.placement.length ?? 0];
  const blocks = levels.flatMap(({ placement }) => placement.flat());
  // It names both halves of a door alike.
  const halved = blocks.map((name, index) =>
    name.endsWith('_door') && blocks[index - width * length] === name ? `${name}[half=upper]` : name,
  );
  return { width, length, blocks: halved };
}

/** As stacks in SNBT, with earth for scaffold. */
export function materialsOf({ blocks }: Building): string[] {
  const counts = new Map([['dirt', 256]]);
  for (const block of blocks)
    if (block !== 'air' && !block.includes('upper')) counts.set(block, (counts.get(block) ?? 0) + 1);
  return [...counts].flatMap(([id, count]) =>
    Array.from({ length: Math.ceil(count / 64) }, (_, index) => `id:"${id}",count:${Math.min(64, count - 64 * index)}`),
  );
}

/** Solid and stepped, with an edge of another block. */
function pyramid(side: number): Building {
  const blocks = Array.from({ length: side * side * Math.ceil(side / 2) }, (_, index) => {
    const [x, z, y] = [index % side, Math.floor(index / side) % side, Math.floor(index / side / side)];
    const depth = Math.min(x, z, side - 1 - x, side - 1 - z) - y;
    return depth < 0 ? 'air' : depth === 0 ? 'stone_bricks' : 'bricks';
  });
  return { width: side, length: side, blocks };
}

/** The materials wait in chests that the bot has been shown. With `restarts`, the platform is stopped and started a third of the way. */
async function build(name: string, { width, length, blocks }: Building, restarts: boolean): Promise<Figure[]> {
  const arena = await Arena.start();
  const { stack } = arena;
  try {
    await arena.nextPlot();
    await arena.run('gamerule doDaylightCycle false', 'difficulty peaceful');
    const solid = blocks.filter((block) => block !== 'air');
    const stacks = materialsOf({ width, length, blocks });
    for (let chest = 0; chest * SLOTS < stacks.length; chest++) {
      const items = stacks.slice(chest * SLOTS, (chest + 1) * SLOTS).map((item, slot) => `{Slot:${slot}b,${item}}`);
      await arena.build(`setblock ~-3 ~ ~${2 * chest} barrel{Items:[${items.join()}]}`);
      await stack.tool('view_container', arena.at(-3, 0, 2 * chest));
    }
    await arena.give('diamond_pickaxe', 'diamond_axe', 'diamond_shovel', 'bread 64');
    await stack.upload('building.schem', schematicOf(blocks, { width, length }));

    const [start, origin] = [performance.now(), arena.at(4, 0, 0)];
    let job = (await stack.tool('place_structure', { file: 'building', origin, waitSeconds: 5 })) as unknown as Job;
    for (let hasRestarted = !restarts; job.status === 'running';) {
      if (!hasRestarted && job.progress.done > solid.length / 3) {
        await stack.halt();
        await stack.launch();
        hasRestarted = true;
      }
      job = (await stack.tool('job_status', { id: job.id, waitSeconds: 20 })) as unknown as Job;
      if (process.stderr.isTTY || process.env.PROGRESS)
        console.error(`${BOT}: ${job.progress.step}, ${job.progress.done} of ${job.progress.total}`);
    }
    const seconds = (performance.now() - start) / 1000;
    // By the server's word. A torch may hang on the wall.
    let placed = 0;
    for (const block of new Set(solid.map((each) => each.replace(/\[.*/, '')).concat('wall_torch')))
      for (let y = 0; y < blocks.length / width / length; y++) {
        const layer = `~4 ~${y} ~ ~${3 + width} ~${y} ~${length - 1}`;
        const found = Number(/\d+/.exec(await arena.run(`clone ${layer} ~4 ~100 ~ filtered ${block}`))?.[0] ?? 0);
        const wanted = blocks
          .slice(y * width * length, (y + 1) * width * length)
          .filter((each) => each.replace(/\[.*/, '') === block.replace('wall_', ''));
        placed += Math.min(found, wanted.length);
        await arena.run(`fill ~4 ~100 ~ ~${3 + width} ~100 ~${length - 1} air`);
      }
    const remarks = [job.error?.message, ...(job.result?.notes ?? [])].flatMap((text) =>
      text ? [{ name: `  ${text}`, value: 0, unit: '' }] : [],
    );
    return [
      atLeast(`${name}: blocks placed by hand`, placed, 'blocks', solid.length),
      { name: '  in', value: seconds, unit: 's' },
      ...remarks,
    ];
  } finally {
    await stack.stop();
  }
}

/** The buildings of the MineCollab files in `BUILDINGS`. Unless it is quick, also 20,825 blocks across a restart. */
export async function benchBuilding({ quick }: Scale): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const path of process.env.BUILDINGS?.split(':') ?? [])
    for (const [name, task] of Object.entries(JSON.parse(readFileSync(path, 'utf8')) as Record<string, Task>))
      figures.push(...(await build(name, buildingOf(task), false)));
  return quick ? figures : [...figures, ...(await build('A pyramid', pyramid(49), true))];
}
