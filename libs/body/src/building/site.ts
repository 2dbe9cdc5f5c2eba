import { Failure } from '@lodewright/contracts';
import { addPoints, type BlockState, type Box, isAir, isAttached, type Structure } from '@lodewright/minecraft';
import { nameOf } from '../client/ids.ts';
import { type Point, textOf } from '../geometry/point.ts';
import type { JobContext } from '../job/job-context.ts';
import { itemFor, type PlannedBlock, plannedBlockOf } from './planned-blocks.ts';
import type { SitePart } from './site-parts.ts';
import { type SitePlan, unpackSite } from './site-plan.ts';

const KINDS_NAMED = 8;
/** Where the wall is, and how a torch on it then faces. */
const WALLS = {
  south: { x: 0, y: 0, z: -1 },
  north: { x: 0, y: 0, z: 1 },
  east: { x: -1, y: 0, z: 0 },
  west: { x: 1, y: 0, z: 0 },
};

/** A plan's blocks, layer by layer, as somebody with only hands must make them. */
export class Site {
  readonly box: Box;
  private readonly structure: Structure;

  /** Throws if a blueprint has a block that no hand places. */
  constructor(
    private readonly job: JobContext,
    plan: SitePlan,
    private readonly part?: SitePart,
  ) {
    const { bot } = job.body;
    const leftOut = new Map<string, { count: number; first: Point }>();
    this.box = plan.box;
    this.structure = unpackSite(plan).map(({ state, count, first }) => {
      if (isAir(state) || itemFor(bot, state) !== undefined) return state;
      const name = plan.isFromFile ? state.id.replace('minecraft:', '') : nameOf(bot, 'block', state.id);
      if (!plan.isFromFile)
        throw new Failure('invalid_input', `The bot cannot place ${name} by hand. Take it out of the blueprint.`);
      const shown = name in bot.registry.blocksByName ? name : 'blocks of a mod';
      leftOut.set(shown, { first, count: count + (leftOut.get(shown)?.count ?? 0) });
      return undefined;
    });
    const kinds = [...leftOut].map(([name, { count, first }]) => `${count} ${name} (at ${textOf(first)})`);
    if (kinds.length > 0) job.note(`No hand places these, so they are left out: ${listOf(kinds)}.`);
    for (const note of plan.notes) job.note(note);
    this.hangTorches();
  }

  /** Whether the plan wants no block there, so that scaffold may stand in it for a while. */
  isSpare(at: Point): boolean {
    const state = this.structure.at(at);
    return !state || isAir(state);
  }

  /** Those of one height that are this bot's to build. */
  layer(y: number): PlannedBlock[] {
    const { part } = this;
    return this.wholeLayer(y).filter(
      (block) => !part || (block[part.axis] >= part.from && block[part.axis] <= part.to),
    );
  }

  /** The blocks at one height, air included. They are made anew each time, since a large site has too many to keep. */
  wholeLayer(y: number): PlannedBlock[] {
    const { structure, box } = this;
    const blocks: PlannedBlock[] = [];
    const start = structure.indexOf({ ...box.min, y });
    for (let index = start; index < start + structure.size.x * structure.size.z; index++) {
      const block = structure.palette[(structure.cells[index] ?? 0) - 1];
      if (block) blocks.push(plannedBlockOf(this.job.body, { block, ...structure.pointOf(index) }));
    }
    return blocks;
  }

  /** From the bottom up. */
  *blocks(from = this.box.min.y): Generator<PlannedBlock> {
    for (let y = from; y <= this.box.max.y; y++) yield* this.layer(y);
  }

  /** A torch that is drawn over air and beside a wall can only be meant to hang on that, as it does when a player places it. */
  private hangTorches(): void {
    const { structure } = this;
    const isTorch = [false, ...structure.palette.map(({ id }) => /^minecraft:(?!.*wall_)\w*torch$/.test(id))];
    const holds = (state: BlockState | undefined): boolean =>
      state !== undefined &&
      !isAir(state) &&
      !isAttached(state) &&
      !/_(pane|bars|fence|slab|stairs|leaves)$/.test(state.id);
    let hung = 0;
    structure.cells.forEach((cell, index) => {
      if (!isTorch[cell]) return;
      const at = structure.pointOf(index);
      const below = structure.at({ ...at, y: at.y - 1 });
      const [facing] = Object.entries(WALLS).find(([, step]) => holds(structure.at(addPoints(at, step)))) ?? [];
      if (!below || !isAir(below) || !facing) return;
      structure.set(at, {
        id: structure.palette[cell - 1]?.id.replace(/torch$/, 'wall_torch') ?? '',
        properties: { facing },
      });
      hung++;
    });
    if (hung > 0) this.job.note(`${hung} torches have nothing under them, so they hang on the wall beside them.`);
  }
}

export function listOf(kinds: string[], most = KINDS_NAMED): string {
  return [...kinds.slice(0, most), ...(kinds.length > most ? [`and ${kinds.length - most} other kinds`] : [])].join(
    ', ',
  );
}
