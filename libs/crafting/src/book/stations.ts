import type { Recipe, RecipeKind } from './book-data.ts';

const STATIONS: Record<RecipeKind, string> = {
  shaped: 'crafting_table',
  shapeless: 'crafting_table',
  smelting: 'furnace',
  blasting: 'blast_furnace',
  smoking: 'smoker',
  campfire: 'campfire',
  stonecutting: 'stonecutter',
  smithing: 'smithing_table',
};

export const isCrafting = ({ kind }: Recipe): boolean => kind === 'shaped' || kind === 'shapeless';
export const burnsFuel = ({ kind }: { kind: RecipeKind }): boolean =>
  kind === 'smelting' || kind === 'blasting' || kind === 'smoking';

/** A shapeless recipe fills the smallest square grid that holds it, row by row. */
export function gridOf({ kind, width, height, cells }: Recipe): { width: number; height: number } {
  if (width && height) return { width, height };
  const columns = kind === 'shapeless' ? Math.min(cells.length, cells.length <= 4 ? 2 : 3) : cells.length;
  return { width: columns, height: Math.ceil(cells.length / columns) };
}

/** Undefined for a recipe that fits the inventory's own 2x2 grid. */
export function stationOf(recipe: Recipe): string | undefined {
  const { width, height } = gridOf(recipe);
  return isCrafting(recipe) && width <= 2 && height <= 2 ? undefined : STATIONS[recipe.kind];
}
