import type { ItemCount, Recipe } from '@lodewright/crafting';
import { bookId } from './ids.ts';
import { isSpecialType, SINGLE_INPUT_KINDS } from './recipe-types.ts';

/** Throws for a number that the game's own list lacks, such as a mod's item. */
export type ItemName = (itemId: number | undefined) => string;

export interface Slot {
  itemId?: number;
  itemCount?: number;
}

/** An entry of `declare_recipes` until 1.21.1, as minecraft-protocol parses it. */
export interface DeclaredRecipe {
  type: string;
  /** `name` from 1.20.5, where `width` also becomes `gridWidth`. */
  recipeId?: string;
  name?: string;
  data: Partial<Record<'ingredient' | 'template' | 'base' | 'addition', Slot[]>> & {
    width?: number;
    gridWidth?: number;
    ingredients: Slot[][] | Slot[][][];
    result: Slot;
  };
}

export const stackOf = ({ itemId, itemCount = 1 }: Slot, nameOf: ItemName): ItemCount => ({
  item: nameOf(itemId),
  count: itemCount,
});

/** Undefined for a special recipe. Throws for one that cannot be read. */
export function declaredRecipe({ type, recipeId, name, data }: DeclaredRecipe, nameOf: ItemName): Recipe | undefined {
  const [id, typeId = ''] = [bookId(recipeId ?? name ?? ''), bookId(type)];
  if (isSpecialType(typeId)) return undefined;
  if (!id) throw new Error('No id');
  const cell = (slots: Slot[] = []): string[] => slots.map(({ itemId }) => nameOf(itemId));
  const output = stackOf(data.result, nameOf);
  const kind = SINGLE_INPUT_KINDS.get(typeId);
  if (kind) return { id, kind, cells: [cell(data.ingredient)], output };
  switch (typeId) {
    case 'smithing_transform':
      return { id, kind: 'smithing', cells: [data.template, data.base, data.addition].map(cell), output };
    case 'crafting_shapeless':
      return { id, kind: 'shapeless', cells: (data.ingredients as Slot[][]).map(cell), output };
    case 'crafting_shaped': {
      // The parser cuts the list into `width` pieces, but on the wire it runs row by row.
      const cells = (data.ingredients as Slot[][][]).flat().map(cell);
      const width = data.width ?? data.gridWidth ?? 1;
      return { id, kind: 'shaped', width, height: cells.length / width, cells, output };
    }
    default:
      throw new Error('Unknown type');
  }
}
