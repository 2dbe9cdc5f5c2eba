import type { ItemCount } from '../book/book-data.ts';
import type { Maker, RecipeBook } from '../book/recipe-book.ts';
import { gridOf } from '../book/stations.ts';
import type { Step } from '../plan-types.ts';
import { Tally } from './tally.ts';

export function stepOf(book: RecipeBook, maker: Maker, times: number, fills: ItemCount[][]): Step {
  const { recipe, station, pools } = maker;
  const [inputs, returns] = [new Tally(), new Tally()];
  for (const [cell, pool] of pools.entries()) {
    for (const { item, count } of fills[cell] ?? []) {
      inputs.add(item, count);
      const remainder = pool && book.remainderOf(item, pool);
      if (remainder) returns.add(remainder, count);
    }
  }
  return {
    kind: recipe.kind,
    recipe: recipe.id,
    times,
    inputs: Object.fromEntries(inputs),
    output: { item: recipe.output.item, count: recipe.output.count * times },
    ...(returns.size > 0 && { returns: Object.fromEntries(returns) }),
    ...(station && { station }),
    fitsInventory: !station,
    ...gridOf(recipe),
    cells: recipe.cells,
    fills,
  };
}

/** Changes `stock` as the step would. */
export function carryOut(stock: Tally, { inputs, output, returns = {}, fuel }: Step): Tally {
  for (const [item, count] of Object.entries(inputs)) stock.add(item, -count);
  for (const [item, count] of Object.entries(returns)) stock.add(item, count);
  if (fuel) stock.add(fuel.item, -fuel.count);
  return stock.add(output.item, output.count);
}
