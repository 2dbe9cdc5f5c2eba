import type { ItemCount } from '../book/book-data.ts';
import type { RecipeBook } from '../book/recipe-book.ts';
import type { Tally } from '../search/tally.ts';

/** What may be burnt unasked, best first. Tools, chests and the crafting table burn too, but are wanted. */
const SPARE_FUELS = [/^(char)?coal$/, /_planks$/, /^(dried_kelp_block|coal_block)$/];

export function spareFuels(book: RecipeBook): string[] {
  return SPARE_FUELS.flatMap((names) => [...book.fuels.keys()].filter((item) => names.test(item)));
}

/** A fuel from `spare` that is enough for so many items; else coal, which is not held. */
export function chooseFuel(book: RecipeBook, spare: Tally, times: number): ItemCount & { have: boolean } {
  const amountOf = (item: string): number => Math.ceil(times / (book.fuelValue(item) || 8));
  const lastResorts = [...book.fuels.keys()].filter((item) =>
    /_(log|wood)$|^(stick|bamboo|blaze_rod|lava_bucket)$/.test(item),
  );
  const held = [...spareFuels(book), ...lastResorts].find((item) => spare.of(item) >= amountOf(item));
  const item = held ?? 'coal';
  return { item, count: amountOf(item), have: held !== undefined };
}
