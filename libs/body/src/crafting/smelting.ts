import { Failure } from '@lodewright/contracts';
import type { ItemCount, RecipeBook } from '@lodewright/crafting';
import { type Counts, tally } from '../client/items.ts';
import { type Point, textOf } from '../geometry/point.ts';
import { makeRoom } from '../hands/inventory.ts';
import { click, inWindow, moveItems, ownSlots, shiftClick, type Window } from '../hands/windows.ts';
import type { JobContext } from '../job/job-context.ts';
import { toReach } from '../paths/goals.ts';
import { walk } from '../paths/walk.ts';
import type { Task } from '../timing/task.ts';

const [INPUT, FUEL, OUTPUT] = [0, 1, 2];
/** An item takes 10 s, and longer on a server that lags. */
const ITEM_MS = 25_000;
const LIGHT_MS = 1_500;
/** What the bot burns unasked, the first choice first. */
const PLAIN_FUELS = [
  /^(char)?coal$/,
  /_planks$/,
  /_(log|wood)$/,
  /^(stick|bamboo|dried_kelp_block|coal_block|blaze_rod)$/,
  /_sapling$/,
];

/** The fuel for so many items: the first choice of which there is enough, else the first of which there is any. */
export function chooseFuel(book: RecipeBook, have: Counts, items: number, wanted?: string): ItemCount | undefined {
  const names = [
    ...(wanted ? [wanted] : []),
    ...PLAIN_FUELS.flatMap((kind) => Object.keys(have).filter((name) => kind.test(name))),
  ];
  const options = names
    .filter((name) => have[name] && book.fuelValue(name))
    .map((item) => ({ item, count: Math.ceil(items / book.fuelValue(item) - 1e-9) }));
  const chosen = options.find(({ item, count }) => item === wanted || count <= (have[item] ?? 0)) ?? options[0];
  return chosen && { item: chosen.item, count: Math.min(chosen.count, have[chosen.item] ?? 0) };
}

export interface Load {
  at: Point;
  input: ItemCount;
  output: string;
  fuel?: string;
}

/** Smelts for one job. It knows of the load under way, so the job can come back to it after a reflex. */
export class Smelter {
  private readonly state: { load?: Load & { isIn: boolean } };

  constructor(private readonly job: JobContext) {
    this.state = job.keep('furnace', {});
    job.cleanups.push(
      () =>
        this.state.load?.isIn && job.note(`The furnace at ${textOf(this.state.load.at)} still holds the bot's items.`),
    );
  }

  /** Up to a stack. False if the furnace is in use. */
  async smelt(task: Task, book: RecipeBook, load: Load, onItem: () => void): Promise<boolean> {
    this.state.load = { ...load, isIn: false };
    return this.resume(task, book, onItem);
  }

  async resume(task: Task, book: RecipeBook, onItem: () => void): Promise<boolean> {
    const { load } = this.state;
    const { body } = this.job;
    if (!load) return true;
    // Until it is in the furnace, a load is only a part of a plan, and is not come back to.
    if (!load.isIn) this.state.load = undefined;
    await walk(body, task, toReach(load.at));
    await makeRoom(body, task, [load.output]);
    const isDone = await inWindow(body, task, load.at, async (window) => {
      if (!load.isIn) {
        const hasOthersFuel = window.slots[FUEL] && !body.land.placed.isFor(load.at);
        if (window.slots[INPUT] || window.slots[OUTPUT] || hasOthersFuel) return false;
        this.state.load = Object.assign(load, { isIn: true });
        await moveItems(body, task, load.input.item, load.input.count, ownSlots(window), [INPUT]);
      }
      await this.tend(task, book, window, load, onItem);
      return true;
    });
    this.state.load = undefined;
    return isDone;
  }

  private async tend(task: Task, book: RecipeBook, window: Window, load: Load, onItem: () => void): Promise<void> {
    const { body } = this.job;
    const isLit = (): boolean => body.terrain.at(load.at).properties.lit === true;
    const giveUp = async (code: string, message: string): Promise<never> => {
      await click(body, task, [INPUT, FUEL].map(shiftClick));
      if (!window.slots[INPUT]) this.state.load = undefined;
      throw new Failure(code, message);
    };
    for (;;) {
      if (window.slots[OUTPUT]) {
        await click(body, task, [shiftClick(OUTPUT)]);
        if ((window.slots[OUTPUT]?.count ?? 0) > 0)
          throw new Failure('inventory_full', "The bot's inventory is full. Have it put things in a chest.");
        onItem();
      }
      const left = window.slots[INPUT]?.count ?? 0;
      // The last item may have come out while the one before was taken.
      if (left === 0 && !window.slots[OUTPUT]) return;
      if (left > 0 && !isLit()) {
        if (window.slots[FUEL] && !book.fuelValue(window.slots[FUEL].name)) await click(body, task, [shiftClick(FUEL)]);
        if (!window.slots[FUEL]) {
          const all = Object.entries(tally(ownSlots(window).map((slot) => window.slots[slot] ?? null)));
          const own = all.map(([name, count]) => [name, Math.max(0, count - body.held.forOthers(name))] as const);
          const fuel = chooseFuel(book, Object.fromEntries(own), left, load.fuel);
          if (!fuel)
            return giveUp(
              'needs_fuel',
              `The bot has no fuel for ${left} more ${load.input.item}. Give it coal or wood.`,
            );
          await moveItems(body, task, fuel.item, fuel.count, ownSlots(window), [FUEL]);
        }
        if (!(await task.until(isLit, LIGHT_MS)))
          return giveUp(
            'smelt_failed',
            `The furnace does not smelt ${load.input.item}. The server may lack that recipe.`,
          );
      }
      if (!(await task.until(() => Boolean(window.slots[OUTPUT]) || !window.slots[INPUT] || !isLit(), ITEM_MS))) {
        return giveUp('smelt_failed', `Nothing came out of the furnace in ${ITEM_MS / 1000} s. Try again.`);
      }
      await task.tick();
    }
  }
}
