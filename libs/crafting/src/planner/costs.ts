// A cost is in crafts: one craft costs 1.
import type { Maker, RecipeBook, Source } from '../book/recipe-book.ts';
import { burnsFuel } from '../book/stations.ts';
import type { Situation } from './situation.ts';

/** Above any real source, so that a plan names something as missing only when it must. */
export const MISSING_COST = 1e7;
/** Lower, so that the item named is the one whose source was not found. */
export const NOT_FOUND_COST = 1e6;
/** The share of a tool's cost that each item mined with it bears. */
export const TOOL_SHARE = 0.05;

const UNSEEN = { overworld: 4, monster: 40, nether: 200, end: 200, rare: 800 };
const FARTHEST = 128;
const EVERYDAY_STATIONS = ['crafting_table', 'furnace'];

export function isFindable({ nearby }: Situation, { id, habitat, silkTouch }: Source): boolean {
  return !silkTouch && (habitat === 'overworld' || nearby.has(id));
}

export function sourceCost({ nearby }: Situation, { id, habitat, effort, count, silkTouch }: Source): number {
  const distance = silkTouch ? undefined : nearby.get(id);
  const factor =
    distance === undefined ? UNSEEN[habitat] : 1 + (2 * Math.min(Math.max(distance, 0), FARTHEST)) / FARTHEST;
  return Math.min((effort * factor) / count, NOT_FOUND_COST / 2);
}

/** Nobody builds a stonecutter to save two blocks of stone. */
export function craftCost({ stations }: Situation, { station }: Maker): number {
  if (!station || stations.has(station)) return 1;
  return EVERYDAY_STATIONS.includes(station) ? 1.01 : 500;
}

/** Melting down tools and armour is a way to nuggets, but not one to take unasked. */
export function meltsGear(book: RecipeBook, { recipe }: Maker): boolean {
  return burnsFuel(recipe) && recipe.cells.flat().every((item) => book.stackSize(item) === 1);
}
