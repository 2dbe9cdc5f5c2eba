export interface Recipe {
  id: string;
  /** The game's name for its type, such as `crafting_shaped` or `smelting`. */
  kind: string;
  /** For each place, the items that may fill it. None means that it stays empty. */
  inputs: string[][];
  /** Of a shaped recipe. */
  width?: number;
  result: string;
  count: number;
}

/** Item names in reading order. */
export interface Grid {
  cells: (string | undefined)[];
  width: number;
}

/** The smallest rectangle that holds all the items. */
export function trimmed({ cells, width }: Grid): Grid {
  const used = cells.flatMap((cell, i) => (cell ? [i] : []));
  const [columns, rows] = [used.map((i) => i % width), used.map((i) => Math.floor(i / width))];
  const [left, right, top, bottom] = [Math.min(...columns), Math.max(...columns), Math.min(...rows), Math.max(...rows)];
  const inside = (i: number): boolean =>
    i % width >= left && i % width <= right && i >= top * width && i < (bottom + 1) * width;
  return { cells: cells.filter((_, i) => inside(i)), width: right - left + 1 };
}

/** Whether a trimmed grid makes a crafting recipe. A shape may be mirrored. */
export function fits(recipe: Recipe, { cells, width }: Grid): boolean {
  const { inputs, kind } = recipe;
  if (kind === 'crafting_shapeless') {
    const items = cells.filter((cell) => cell !== undefined);
    return items.length === inputs.length && canAssign(items, inputs);
  }
  if (kind !== 'crafting_shaped' || recipe.width !== width || inputs.length !== cells.length) return false;
  const matches = (place: (i: number) => number): boolean =>
    inputs.every((choices, i) => {
      const cell = cells[place(i)];
      return cell ? choices.includes(cell) : choices.length === 0;
    });
  return matches((i) => i) || matches((i) => i - (i % width) + width - 1 - (i % width));
}

function canAssign([item, ...rest]: string[], inputs: string[][]): boolean {
  // Places with the same choices are interchangeable, so only the first of them is tried.
  const isFirst = (choices: string[], i: number): boolean =>
    inputs.findIndex((each) => each.join() === choices.join()) === i;
  return (
    !item ||
    inputs.some(
      (choices, i) => choices.includes(item) && isFirst(choices, i) && canAssign(rest, inputs.toSpliced(i, 1)),
    )
  );
}

/** What stays in the grid when an ingredient is used. */
export function remainderOf(item: string): string | undefined {
  if (/^(milk|water|lava)_bucket$/.test(item)) return 'bucket';
  return item === 'honey_bottle' || item === 'dragon_breath' ? 'glass_bottle' : undefined;
}
