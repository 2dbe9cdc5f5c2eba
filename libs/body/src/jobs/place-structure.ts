import { Failure } from '@lodewright/contracts';
import type { Box, PlacedBlock } from '@lodewright/minecraft';
import { carried, type Counts, scaffoldCount } from '../hands/inventory.ts';
import { supportFor } from '../hands/placing.ts';
import { Mason } from '../building/block-placer.ts';
import { isExact, isRightBlock, type Piece, pieceOf } from '../building/planned-blocks.ts';
import { toPoint } from '../paths/goals.ts';
import { isDeadEnd, isRefusal, walk } from '../paths/walk.ts';
import { distance, type Point, textOf } from '../geometry/point.ts';
import { isSign } from '../property/settled-land.ts';
import type { Task } from '../timing/task.ts';
import { UNKNOWN } from '../terrain/cell.ts';
import type { Job, Run } from '../job/job-context.ts';
import { Supplier } from './obtain.ts';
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
  private readonly mason: Mason;
  private readonly supplier: Supplier;
  private readonly tries = new Map<Piece, number>();
  private trouble?: Failure;

  constructor(
    private readonly run: Run,
    private readonly pieces: Piece[],
    private readonly site: Box,
  ) {
    this.mason = new Mason(run.body, site);
    this.supplier = new Supplier(run);
  }

  async finish(task: Task): Promise<string> {
    const { run, pieces } = this;
    const { terrain } = run.body;
    for (; ; await task.tick()) {
      await this.goToSite(task);
      this.begin();
      const open = pieces.filter((piece) => !isExact(piece, terrain.at(piece)));
      const next = this.next(open.filter((piece) => (this.tries.get(piece) ?? 0) < MAX_TRIES));
      if (!next) break;
      const { piece, item } = next;
      // Before anything is dug too, so that what cannot be had fails with the site untouched.
      if (!run.body.bounds.site || (item && carried(run.body, item) === 0)) {
        await this.fetch(task, [piece, ...open.filter((other) => other !== piece)]);
        continue;
      }
      run.progress(item ? 'building' : 'clearing the site', pieces.length - open.length, pieces.length);
      try {
        await (item ? this.mason.place(task, piece, item) : this.mason.remove(task, piece));
      } catch (error) {
        if (!isSetback(error) || error.code === 'spawn_protection') throw error;
        this.trouble = error;
      }
      this.tries.set(piece, (this.tries.get(piece) ?? 0) + 1);
    }
    await this.takeDownScaffold(task);
    return this.verdict();
  }

  /** Checks the site once, before anything is changed. Later, what differs is damage to repair. */
  private begin(): void {
    const { run, pieces, site } = this;
    const { bounds, terrain, requester } = run.body;
    const state = run.keep<{ wasWild?: boolean }>('site', {});
    if (state.wasWild === undefined) {
      bounds.requireMayWorkAt(pieces);
      const isOthers = (piece: Piece): boolean =>
        isSign(terrain.at(piece)) && !bounds.placed.isFor(piece) && !bounds.placed.isFor(piece, requester?.id);
      const lost = pieces.find((piece) => !isExact(piece, terrain.at(piece)) && isOthers(piece));
      if (lost) {
        const what = `The ${terrain.at(lost).name} at ${textOf(lost)} is somebody's work`;
        throw new Failure('in_the_way', `${what}, and nothing could undo its loss. Move the site, or clear it first.`);
      }
      state.wasWild = pieces.every((piece) => bounds.zoneOf(piece) === 'wild');
    }
    bounds.yard = { ...grown(site, WITHOUT_SCAFFOLD), wasWild: state.wasWild };
  }

  /** What is in the way goes first, from the top. Then the walls go up in layers, and what hangs on them comes last. */
  private next(open: Piece[]): { piece: Piece; item?: string } | undefined {
    const { body } = this.run;
    const best = (among: Piece[], rank: (piece: Piece) => number): Piece | undefined => {
      const score = (piece: Piece): number => 1_000 * rank(piece) + distance(piece, body.position);
      return among.reduce<Piece | undefined>((a, b) => (a && score(a) <= score(b) ? a : b), undefined);
    };
    const isInTheWay = (piece: Piece): boolean => {
      const cell = body.terrain.at(piece);
      // A block that only faces the wrong way is not dug out on its last try.
      if (isRightBlock(piece, cell)) return piece.item !== undefined && (this.tries.get(piece) ?? 0) < MAX_TRIES - 1;
      return piece.name === 'air' || !cell.replaceable;
    };
    const obstacle = best(open.filter(isInTheWay), ({ y }) => -y);
    if (obstacle) return { piece: obstacle };

    const missing = open.filter((piece) => piece.item && body.terrain.at(piece).replaceable);
    const height = ({ y, support }: Piece): number => y + (support ? 1_000 : 0);
    const canLean = (piece: Piece): boolean => !piece.support && supportFor(body, piece) !== undefined;
    const piece =
      best(
        missing.filter((each) => this.mason.canPlace(each)),
        height,
      ) ?? best(missing.filter(canLean), height);
    return piece && { piece, item: piece.item };
  }

  /** Obtains as much of what is still needed as the bot can carry. */
  private async fetch(task: Task, open: Piece[]): Promise<void> {
    const { run, site } = this;
    const { body } = run;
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

    body.bounds.site = grown(site, MARGIN);
    try {
      await this.supplier.obtainAll(task, load);
    } catch (error) {
      body.bounds.site = undefined;
      throw error;
    }
    body.bounds.site = grown(site, 0);
    body.reserved = {};
    for (const { item } of open) if (item) body.reserved[item] = (body.reserved[item] ?? 0) + 1;
  }

  private async goToSite(task: Task): Promise<void> {
    const { body } = this.run;
    const { min, max } = this.site;
    const middle = { x: (min.x + max.x) / 2, y: min.y, z: (min.z + max.z) / 2 };
    const isInView = (): boolean => this.pieces.every((piece) => body.terrain.at(piece) !== UNKNOWN);
    const range = SITE_NEAR + distance(min, { ...max, y: min.y }) / 2;
    if (distance(body.position, middle) > range + 2) {
      this.run.progress('walking to the site');
      await walk(body, task, toPoint(middle, range));
    }
    if (await task.until(isInView, 5_000)) return;
    throw new Failure(
      'not_in_view',
      "A part of the site is outside the world, or beyond the bot's view. Check origin.",
    );
  }

  private async takeDownScaffold(task: Task): Promise<void> {
    const { body } = this.run;
    const standing = (): Point[] => body.bounds.placed.ownIn(grown(this.site, WITHOUT_SCAFFOLD));
    for (const at of standing().sort((a, b) => b.y - a.y)) {
      this.run.progress('taking down the scaffold');
      await this.mason.remove(task, at).catch((error: unknown) => isSetback(error) || Promise.reject(error as Error));
    }
    const [left] = standing();
    if (left) this.run.note(`${standing().length} blocks of scaffold are left, such as at ${textOf(left)}.`);
  }

  private verdict(): string {
    const { pieces, run } = this;
    const { terrain } = run.body;
    const wrong = pieces.filter((piece) => !isRightBlock(piece, terrain.at(piece)));
    const turned = pieces.filter((piece) => !wrong.includes(piece) && !isExact(piece, terrain.at(piece)));
    if (turned[0]) run.note(`${turned.length} blocks face another way than asked, such as at ${textOf(turned[0])}.`);
    const [first] = wrong;
    if (!first) return `All ${pieces.filter(({ name }) => name !== 'air').length} blocks are in place.`;
    throw new Failure(
      'incomplete',
      `${wrong.length} of ${pieces.length} blocks differ, such as the ${first.name} at ${textOf(first)}. ${this.trouble?.message ?? 'Nothing is beside them to place them against. Join them to the ground.'}`,
    );
  }
}

export const placeStructure: Job<{ blocks: PlacedBlock[]; site: Box; dimension?: string }> = (run, input) => {
  const { body } = run;
  requireDimension(run, input.dimension);
  const pieces = input.blocks.map((block) => pieceOf(body, block));
  const construction = new Construction(run, pieces, input.site);
  run.cleanups.push(() => (body.bounds.site = body.bounds.yard = undefined));
  return (task) => construction.finish(task);
};
