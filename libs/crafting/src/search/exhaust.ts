import type { ItemCount } from '../book/book-data.ts';
import type { Maker, RecipeBook } from '../book/recipe-book.ts';
import type { Step } from '../plan-types.ts';
import { carryOut, stepOf } from './step.ts';
import { Tally } from './tally.ts';

export const MAX_TRIED_CRAFTS = 20_000;

interface State {
  stock: Tally;
  last?: { step: Step; before: State };
}

/** Tries every order of single crafts, shortest first. It settles the rare cases where amounts alone do not. */
export function exhaust(
  book: RecipeBook,
  makers: Maker[],
  have: Tally,
  goal: ItemCount,
): Step[] | 'impossible' | 'bound' {
  const keyOf = (stock: Tally): string => [...stock].map(String).sort().join(' ');
  const states = new Map<string, State>([[keyOf(have), { stock: have }]]);
  let tried = 0;
  for (const before of states.values()) {
    for (const maker of makers) {
      for (const fills of fillings(maker, new Tally(before.stock), [])) {
        if (++tried > MAX_TRIED_CRAFTS) return 'bound';
        if (!fills) continue;
        const step = stepOf(book, maker, 1, fills);
        const after = { stock: carryOut(new Tally(before.stock), step), last: { step, before } };
        if (after.stock.of(goal.item) >= goal.count) return stepsTo(after);
        const key = keyOf(after.stock);
        if (!states.has(key)) states.set(key, after);
      }
    }
  }
  return 'impossible';
}

/** Yields undefined at each dead end, so that those count against the bound too. */
function* fillings(
  maker: Maker,
  spare: Tally,
  chosen: ItemCount[][],
): Generator<ItemCount[][] | undefined, void, void> {
  if (chosen.length === maker.pools.length) return yield chosen;
  const pool = maker.pools[chosen.length];
  if (!pool) return yield* fillings(maker, spare, [...chosen, []]);
  // Cells of one pool take its items in order, since swapping two of them changes nothing.
  const previous = chosen.findLast((_, cell) => maker.pools[cell] === pool)?.[0];
  const items = pool.items.slice(previous ? pool.items.indexOf(previous.item) : 0).filter((item) => spare.has(item));
  if (items.length === 0) yield undefined;
  for (const item of items) {
    yield* fillings(maker, spare.add(item, -1), [...chosen, [{ item, count: 1 }]]);
    spare.add(item, 1);
  }
}

function stepsTo(state: State): Step[] {
  const steps: Step[] = [];
  for (let { last } = state; last; { last } = last.before) steps.push(last.step);
  return steps.reverse();
}
