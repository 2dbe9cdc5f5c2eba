import type { RecipeBook } from '../book/recipe-book.ts';
import type { Batch, Step } from '../plan-types.ts';

/** Splits a step into fillings of its grid. A cell holds one kind of item, and at most one stack of it. */
export function layOut(book: RecipeBook, { fills, width, times }: Step): Batch[] {
  const queues = fills.map((fill) => fill.map((run) => ({ ...run })));
  const batches: Batch[] = [];
  for (let left = times; left > 0;) {
    const heads = queues.flatMap((queue, cell) => {
      const run = queue.find(({ count }) => count > 0);
      return run ? [{ cell, run }] : [];
    });
    const size = Math.min(left, ...heads.map(({ run }) => Math.min(run.count, book.stackSize(run.item))));
    batches.push({
      times: size,
      placements: heads.map(({ cell, run }) => ({
        cell,
        row: Math.floor(cell / width),
        column: cell % width,
        item: run.item,
      })),
    });
    for (const { run } of heads) run.count -= size;
    left -= size;
  }
  return batches;
}
