import { Failure } from '@lodewright/contracts';
import type { Box } from '@lodewright/minecraft';
import type * as tools from '@lodewright/tools';
import { BlockPlacer } from '../building/block-placer.ts';
import { isExact, isRightBlock, type PlannedBlock, plannedBlockOf } from '../building/planned-blocks.ts';
import { planSite } from '../building/site-plan.ts';
import type { Counts } from '../client/items.ts';
import { distance, type Point, textOf } from '../geometry/point.ts';
import { carried, scaffoldCount } from '../hands/inventory.ts';
import { supportFor } from '../hands/placing.ts';
import { defineJob } from '../job/define-job.ts';
import type { JobContext } from '../job/job-context.ts';
import { toPoint } from '../paths/goals.ts';
import { isDeadEnd, isRefusal, walk } from '../paths/walk.ts';
import { isSign } from '../property/settled-land.ts';
import { UNKNOWN } from '../terrain/cell.ts';
import type { Task } from '../timing/task.ts';
import { Obtainer } from './obtain.ts';
import { requireDimension } from './travel.ts';

/** Placements or digs for one block, repairs included. */
const MAX_TRIES = 4;
/** Slots of materials in one load. The rest are for tools and for what comes up on the way. */
const LOAD_SLOTS = 18;
/** How high the bot builds from the ground. */
const WITHOUT_SCAFFOLD = 5;
/** While it gathers, the bot digs no nearer to the site than this. */
const MARGIN = 3;
const SITE_NEAR = 16;

const grown = ({ min, max }: Box, by: number): Box => ({
  min: { x: min.x - by, y: min.y - by - 1, z: min.z - by },
  max: { x: max.x + by, y: max.y, z: max.z + by },
});

const isSetback = (error: unknown): error is Failure =>
  isDeadEnd(error) ||
  isRefusal(error) ||
  (error instanceof Failure && ['in_the_way', 'no_support'].includes(error.code));

/** Always does the next thing in which the world differs from the blueprint, so repairing is the same as building. */
class Construction {
  private readonly placer: BlockPlacer;
  private readonly obtainer: Obtainer;
  private readonly tries = new Map<PlannedBlock, number>();
  private trouble?: Failure;

  constructor(
    private readonly job: JobContext,
    private readonly blocks: PlannedBlock[],
    private readonly site: Box,
  ) {
    this.placer = new BlockPlacer(job.body, site);
    this.obtainer = new Obtainer(job);
  }

  async finish(task: Task): Promise<string> {
    const { job, blocks } = this;
    const { terrain } = job.body;
    for (; ; await task.tick()) {
      await this.goToSite(task);
      this.begin();
      const open = blocks.filter((block) => !isExact(block, terrain.at(block)));
      const next = this.next(open.filter((block) => (this.tries.get(block) ?? 0) < MAX_TRIES));
      if (!next) break;
      const { block, item } = next;
      // Before anything is dug too, so that what cannot be had fails with the site untouched.
      if (!job.body.land.site || (item && carried(job.body, item) === 0)) {
        await this.fetch(task, [block, ...open.filter((other) => other !== block)]);
        continue;
      }
      job.progress(item ? 'building' : 'clearing the site', blocks.length - open.length, blocks.length);
      try {
        await (item ? this.placer.place(task, block, item) : this.placer.remove(task, block));
      } catch (error) {
        if (!isSetback(error) || error.code === 'spawn_protection') throw error;
        this.trouble = error;
      }
      this.tries.set(block, (this.tries.get(block) ?? 0) + 1);
    }
    await this.takeDownScaffold(task);
    return this.verdict();
  }

  /** Checks the site once, before anything is changed. Later, what differs is damage to repair. */
  private begin(): void {
    const { job, blocks, site } = this;
    const { land, terrain, requester } = job.body;
    const state = job.keep<{ wasWild?: boolean }>('site', {});
    if (state.wasWild === undefined) {
      land.requireMayWorkAt(blocks);
      const isOthers = (block: PlannedBlock): boolean =>
        isSign(terrain.at(block)) && !land.placed.isFor(block) && !land.placed.isFor(block, requester?.id);
      const lost = blocks.find((block) => !isExact(block, terrain.at(block)) && isOthers(block));
      if (lost) {
        const what = `The ${terrain.at(lost).name} at ${textOf(lost)} is somebody's work`;
        throw new Failure('in_the_way', `${what}, and nothing could undo its loss. Move the site, or clear it first.`);
      }
      state.wasWild = blocks.every((block) => land.zoneOf(block) === 'wild');
    }
    land.yard = { ...grown(site, WITHOUT_SCAFFOLD), wasWild: state.wasWild };
  }

  /** What is in the way goes first, from the top. Then the walls go up in layers, and what hangs on them comes last. */
  private next(open: PlannedBlock[]): { block: PlannedBlock; item?: string } | undefined {
    const { body } = this.job;
    const best = (among: PlannedBlock[], rank: (block: PlannedBlock) => number): PlannedBlock | undefined => {
      const score = (block: PlannedBlock): number => 1_000 * rank(block) + distance(block, body.position);
      return among.reduce<PlannedBlock | undefined>((a, b) => (a && score(a) <= score(b) ? a : b), undefined);
    };
    const isInTheWay = (block: PlannedBlock): boolean => {
      const cell = body.terrain.at(block);
      // A block that only faces the wrong way is not dug out on its last try.
      if (isRightBlock(block, cell)) return block.item !== undefined && (this.tries.get(block) ?? 0) < MAX_TRIES - 1;
      return block.name === 'air' || !cell.replaceable;
    };
    const obstacle = best(open.filter(isInTheWay), ({ y }) => -y);
    if (obstacle) return { block: obstacle };

    const missing = open.filter((block) => block.item && body.terrain.at(block).replaceable);
    const height = ({ y, support }: PlannedBlock): number => y + (support ? 1_000 : 0);
    const canLean = (block: PlannedBlock): boolean => !block.support && supportFor(body, block) !== undefined;
    const block =
      best(
        missing.filter((each) => this.placer.canPlace(each)),
        height,
      ) ?? best(missing.filter(canLean), height);
    return block && { block, item: block.item };
  }

  /** Obtains as much of what is still needed as the bot can carry. */
  private async fetch(task: Task, open: PlannedBlock[]): Promise<void> {
    const { job, site } = this;
    const { body } = job;
    const load: Counts = {};
    let slots = 0;
    for (const { item } of open) {
      if (!item) continue;
      const takesSlot = (load[item] ?? 0) % (body.bot.registry.itemsByName[item]?.stackSize ?? 1) === 0;
      if (takesSlot && ++slots > LOAD_SLOTS) continue;
      load[item] = (load[item] ?? 0) + 1;
    }
    body.reserved = load;
    const height = site.max.y - site.min.y + 1;
    if (height > WITHOUT_SCAFFOLD && scaffoldCount(body) < 4 * height) load.dirt = (load.dirt ?? 0) + 4 * height;

    body.land.site = grown(site, MARGIN);
    try {
      await this.obtainer.obtainAll(task, load);
    } catch (error) {
      body.land.site = undefined;
      throw error;
    }
    body.land.site = grown(site, 0);
    body.reserved = {};
    for (const { item } of open) if (item) body.reserved[item] = (body.reserved[item] ?? 0) + 1;
  }

  private async goToSite(task: Task): Promise<void> {
    const { body } = this.job;
    const { min, max } = this.site;
    const middle = { x: (min.x + max.x) / 2, y: min.y, z: (min.z + max.z) / 2 };
    const isInView = (): boolean => this.blocks.every((block) => body.terrain.at(block) !== UNKNOWN);
    const range = SITE_NEAR + distance(min, { ...max, y: min.y }) / 2;
    if (distance(body.position, middle) > range + 2) {
      this.job.progress('walking to the site');
      await walk(body, task, toPoint(middle, range));
    }
    if (await task.until(isInView, 5_000)) return;
    throw new Failure(
      'not_in_view',
      "A part of the site is outside the world, or beyond the bot's view. Check origin.",
    );
  }

  private async takeDownScaffold(task: Task): Promise<void> {
    const { body } = this.job;
    const standing = (): Point[] => body.land.placed.ownIn(grown(this.site, WITHOUT_SCAFFOLD));
    for (const at of standing().sort((a, b) => b.y - a.y)) {
      this.job.progress('taking down the scaffold');
      await this.placer.remove(task, at).catch((error: unknown) => isSetback(error) || Promise.reject(error as Error));
    }
    const [left] = standing();
    if (left) this.job.note(`${standing().length} blocks of scaffold are left, such as at ${textOf(left)}.`);
  }

  private verdict(): string {
    const { blocks, job } = this;
    const { terrain } = job.body;
    const wrong = blocks.filter((block) => !isRightBlock(block, terrain.at(block)));
    const turned = blocks.filter((block) => !wrong.includes(block) && !isExact(block, terrain.at(block)));
    if (turned[0]) job.note(`${turned.length} blocks face another way than asked, such as at ${textOf(turned[0])}.`);
    const [first] = wrong;
    if (!first) return `All ${blocks.filter(({ name }) => name !== 'air').length} blocks are in place.`;
    throw new Failure(
      'incomplete',
      `${wrong.length} of ${blocks.length} blocks differ, such as the ${first.name} at ${textOf(first)}. ${this.trouble?.message ?? 'Nothing is beside them to place them against. Join them to the ground.'}`,
    );
  }
}

export const placeStructure = defineJob<typeof tools.placeStructure>((job, input) => {
  const { body } = job;
  requireDimension(job, input.dimension);
  const plan = planSite(input);
  const blocks = plan.blocks.map((block) => plannedBlockOf(body, block));
  body.land.requireMayWorkAt([], blocks);
  const construction = new Construction(job, blocks, plan.site);
  job.cleanups.push(() => (body.land.site = body.land.yard = undefined));
  return (task) => construction.finish(task);
});
