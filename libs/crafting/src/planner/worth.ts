import type { RecipeBook } from '../book/recipe-book.ts';
import { Estimates } from './estimates.ts';
import { situationOf } from './situation.ts';

const worths = new WeakMap<RecipeBook, (item: string) => number>();

/** The cost of using up one of an item. It is far below that of a craft, so it only settles ties. */
export function worthIn(book: RecipeBook): (item: string) => number {
  let worth = worths.get(book);
  if (!worth) {
    const estimates = new Estimates(situationOf(book, { item: '', have: {} }), book.items);
    worth = (item) => Math.log(2 + estimates.of(item).cost) / 1000;
    worths.set(book, worth);
  }
  return worth;
}
