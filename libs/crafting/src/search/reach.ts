import type { Maker, RecipeBook } from '../book/recipe-book.ts';

/** What some items could lead to if there were enough of each. */
export interface Reach {
  items: Set<string>;
  /** By what they give, remainders included. */
  makers: Map<string, Set<Maker>>;
}

export function reachFrom(book: RecipeBook, held: Iterable<string>): Reach {
  const reach: Reach = { items: new Set(held), makers: new Map() };
  const gives = (maker: Maker, item: string): void => {
    reach.items.add(item);
    reach.makers.set(item, (reach.makers.get(item) ?? new Set<Maker>()).add(maker));
  };
  // A set's iterator also visits what is added on the way.
  for (const item of reach.items) {
    for (const maker of book.makersUsing(item)) {
      const pools = [...maker.demands.keys()];
      if (!pools.every(({ items }) => items.some((member) => reach.items.has(member)))) continue;
      gives(maker, maker.recipe.output.item);
      for (const pool of pools.filter(({ leavesRemainders }) => leavesRemainders)) {
        for (const member of pool.items) {
          const remainder = reach.items.has(member) && book.remainderOf(member, pool);
          if (remainder) gives(maker, remainder);
        }
      }
    }
  }
  return reach;
}
