import { plainStack } from '../items/item-stack.ts';
import type { Player } from '../players/player.ts';
import { capturedPacket } from '../recipes/captured.ts';
import { recipesOf } from '../recipes/recipe-book.ts';
import type { Recipe } from '../recipes/recipe.ts';
import { wireItem } from './item-packets.ts';

/** The items that each special slot takes, by the kind of recipe and the place in it. */
const ITEM_SETS = {
  furnace_input: ['smelting', 0],
  blast_furnace_input: ['blasting', 0],
  smoker_input: ['smoking', 0],
  campfire_input: ['campfire_cooking', 0],
  smithing_template: ['smithing_transform', 0],
  smithing_base: ['smithing_transform', 1],
  smithing_addition: ['smithing_transform', 2],
} as const;

/** Until 1.20.1 a client gets every recipe. From 1.21.2 it gets only item sets and the stonecutter's list. */
export function sendRecipes({ connection, game: { version } }: Player): void {
  if (!version.atLeast('1.20.2')) connection.send('declare_recipes', capturedPacket());
  if (!version.atLeast('1.21.2')) return;
  const ofKind = (wanted: string): Recipe[] => recipesOf(version).filter(({ kind }) => kind === wanted);
  const ids = (names: string[] = []): number[] => names.flatMap((name) => version.data.itemsByName[name]?.id ?? []);
  connection.send('declare_recipes', {
    recipes: Object.entries(ITEM_SETS).map(([name, [kind, place]]) => ({
      name: `minecraft:${name}`,
      items: [...new Set(ofKind(kind).flatMap(({ inputs }) => ids(inputs[place])))],
    })),
    stoneCutterRecipes: ofKind('stonecutting').map(({ inputs, result, count }) => ({
      input: { ids: ids(inputs[0]) },
      slotDisplay: { type: 'item_stack', data: wireItem(plainStack(result, count), version) },
    })),
  });
}
