import { Failure } from '@lodewright/contracts';
import type { Gather } from '@lodewright/crafting';
import type { Body } from '../body/body.ts';
import { belongings } from '../hands/inventory.ts';
import { toAny, toPoint } from '../paths/goals.ts';
import { isDeadEnd, walk } from '../paths/walk.ts';
import { CARDINALS, type Point } from '../geometry/point.ts';
import { CROPS } from '../property/crops.ts';
import { isOfTree } from '../property/gathering-rules.ts';
import type { Found } from '../terrain/block-search.ts';
import type { Task } from '../timing/task.ts';
import { isOre } from '../terrain/cell.ts';
import { hunt } from '../jobs/attack.ts';
import { exploreLeg, nowAndThen } from '../jobs/explore.ts';
import type { Run } from '../job/job-context.ts';
import { Miner, takeable } from './miner.ts';
import { tracing } from './tracing.ts';

const RADIUS = 160;
/** Legs of a search for one item: about 70 blocks each over land, and 24 through rock. */
const MAX_LEGS = { overland: 12, underground: 40 };
const TUNNEL = 24;
/** Where each ore is commonest since 1.18. Diamonds are commoner still below this, but so is lava. */
const ORE_LEVELS: Record<string, number> = {
  coal: 44,
  copper: 44,
  iron: 16,
  lapis: 0,
  gold: -16,
  redstone: -53,
  diamond: -53,
};

export interface Sources {
  blocks: readonly string[];
  mobs: readonly string[];
}

/** The distance to the nearest of each kind that is in sight and may be taken. */
export function distancesTo(body: Body, { blocks, mobs }: Sources, miner?: Miner): Record<string, number> {
  const found = blocks.flatMap((name) => {
    const vein = { blocks: [name], radius: RADIUS, accept: (block: Found) => isOfTree(body, block) };
    return miner?.candidates(vein, 1) ?? takeable(body, vein, 1).found;
  });
  const seen = mobs.flatMap((name) => {
    const { mob } = body.animals.prey([name]);
    return mob ? [{ name, distance: mob.position.distanceTo(body.bot.entity.position) }] : [];
  });
  return Object.fromEntries([...found, ...seen].map(({ name, distance }) => [name, Math.round(distance)]));
}

/** Gets raw materials for one job, from what is in sight or else by searching. */
export class Gatherer {
  /** Sources that were searched for in vain. */
  readonly exhausted: string[] = [];
  /** The items that those searches were for. */
  readonly notFound = new Set<string>();
  /** By item, why the nearest source was not the bot's to take. */
  readonly left = new Map<string, string>();
  private readonly miner: Miner;
  private readonly legs = new Map<string, number>();
  private readonly everSeen = new Set<string>();
  private heading = 0;

  constructor(private readonly run: Run) {
    this.miner = new Miner(run);
  }

  nearby(sources: Sources): Record<string, number> {
    const distances = distancesTo(this.run.body, sources, this.miner);
    for (const name of Object.keys(distances)) this.everSeen.add(name);
    return distances;
  }

  /** Works towards a count, and returns as soon as a new plan is called for. `all` is what any plan might use. */
  async gather(
    task: Task,
    { item, count, blocks, mobs }: Gather,
    all: Sources,
    onSearch: (step: string) => void,
  ): Promise<void> {
    const { body } = this.run;
    const wanted = (belongings(body)[item] ?? 0) + count;
    const missing = (): number => wanted - (belongings(body)[item] ?? 0);
    const known = blocks.filter((name) => name in body.bot.registry.blocksByName);
    const vein = {
      blocks: known,
      items: [item],
      radius: RADIUS,
      missing,
      accept: (found: Found) => isOfTree(body, found),
    };
    const [[block], prey] = [this.miner.candidates(vein, 1), body.animals.prey(mobs)];
    const left = this.miner.left ?? prey.left;
    if (left && !this.left.has(item)) this.run.note(left);
    if (left) this.left.set(item, left);
    try {
      if (block) return await tracing(this.run, 'block', item, block, () => this.miner.mine(task, vein));
      const { mob } = prey;
      if (mob) return await tracing(this.run, 'mob', item, mob.position, () => hunt(body, task, mob));
    } catch (error) {
      // The next plan makes a new tool, or finds another source.
      if (error instanceof Failure && error.code === 'needs_tool') return;
      if (!isDeadEnd(error) || error.code === 'stuck') throw error;
    }

    const level = known.map((name) => ORE_LEVELS[/([a-z]+)_ore$/.exec(name)?.[1] ?? '']).find((y) => y !== undefined);
    const digs = level !== undefined && !body.seesBuriedOre;
    const legs = (this.legs.get(item) ?? 0) + 1;
    this.legs.set(item, legs);
    const maxLegs = MAX_LEGS[digs ? 'underground' : 'overland'];
    // No search finds a crop in the wild.
    if (mobs.length === 0 && known.every((name) => name in CROPS)) {
      this.notFound.add(item);
      return void this.exhausted.push(...blocks);
    }
    if (legs > maxLegs) {
      this.notFound.add(item);
      // A search over land looked for every source at once, so it is not made again for each kind of tree.
      const unseen = [...all.blocks, ...all.mobs].filter((name) => !this.everSeen.has(name) && !isOre(name));
      return void this.exhausted.push(...blocks, ...mobs, ...(digs ? [] : unseen));
    }
    onSearch(`searching for ${item}, leg ${legs} of ${maxLegs}`);
    // Anything newly in sight may make for a better plan: birch where it was looking for oak.
    const lookFor = digs ? { blocks: known, mobs: [] } : all;
    const seen = Object.keys(this.nearby(lookFor));
    const hasNews = nowAndThen(() => Object.keys(this.nearby(lookFor)).some((name) => !seen.includes(name)));
    await (digs ? this.prospect(task, level, hasNews) : exploreLeg(this.run, task, hasNews));
  }

  /** With buried ore out of sight, it is found as a player finds it: by tunnelling at its level. */
  private async prospect(task: Task, level: number, until: () => boolean): Promise<void> {
    const { body } = this.run;
    const { feet } = body;
    const depth = Math.min(level, (body.terrain.groundLevel(feet.x, feet.z) ?? Infinity) - 8);
    const [dx, dz] = CARDINALS[[0, 2, 1, 3][this.heading % 4] ?? 0] ?? CARDINALS[0];
    const offLevel = ({ y }: Point): number => Math.abs(y - depth);
    const ahead = toPoint({ x: feet.x + dx * TUNNEL, y: feet.y, z: feet.z + dz * TUNNEL }, 2);
    try {
      await walk(body, task, offLevel(feet) > 6 ? toAny((at) => offLevel(at) === 0, offLevel) : ahead, {
        digs: 'freely',
        until,
      });
    } catch (error) {
      if (!isDeadEnd(error)) throw error;
      this.heading++;
    }
  }
}
