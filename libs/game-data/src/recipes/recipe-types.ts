import type { RecipeKind } from '@lodewright/crafting';

/** The types with one ingredient. */
export const SINGLE_INPUT_KINDS = new Map<string, RecipeKind>([
  ['smelting', 'smelting'],
  ['blasting', 'blasting'],
  ['smoking', 'smoking'],
  ['campfire_cooking', 'campfire'],
  ['stonecutting', 'stonecutting'],
]);

/** The game's own types that decorate, copy or repair an item, or whose ingredients are in its code. */
export const isSpecialType = (type: string): boolean =>
  /^(crafting_special_\w+|crafting_decorated_pot|smithing_trim)$/.test(type);
