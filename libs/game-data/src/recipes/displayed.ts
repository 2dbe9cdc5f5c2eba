import type { ItemCount, Recipe, RecipeKind } from '@lodewright/crafting';
import { type ItemName, type Slot, stackOf } from './declared.ts';
import { bookId } from './ids.ts';

// From 1.21.2 the server sends only how recipes look, with numbers in place of their ids.

type SlotDisplay =
  | { type: 'empty' | 'smithing_trim' | 'dyed_slot_demo' }
  | { type: 'item'; data: number }
  | { type: 'item_stack'; data: Slot }
  | { type: 'tag'; data: string }
  | { type: 'with_remainder'; data: { input: SlotDisplay } }
  | { type: 'composite'; data: SlotDisplay[] };

export interface DisplayedRecipe {
  displayId: number;
  display: {
    type: 'crafting_shapeless' | 'crafting_shaped' | 'furnace' | 'stonecutter' | 'smithing';
    data: Record<'ingredient' | 'template' | 'base' | 'addition' | 'result' | 'craftingStation', SlotDisplay> & {
      width: number;
      height: number;
      ingredients: SlotDisplay[];
    };
  };
}

export interface StonecutterEntry {
  input: { name?: string; ids?: number[] };
  slotDisplay: SlotDisplay;
}

const COOKERS: Record<string, RecipeKind> = { blast_furnace: 'blasting', smoker: 'smoking', campfire: 'campfire' };

function cellOf(slot: SlotDisplay, nameOf: ItemName): string[] {
  switch (slot.type) {
    case 'empty':
      return [];
    case 'item':
      return [nameOf(slot.data)];
    case 'item_stack':
      return [nameOf(slot.data.itemId)];
    case 'tag':
      return [`#${bookId(slot.data)}`];
    case 'with_remainder':
      return cellOf(slot.data.input, nameOf);
    case 'composite':
      return slot.data.flatMap((inner) => cellOf(inner, nameOf));
    default:
      throw new Error('Not an ingredient');
  }
}

/** Undefined for a result that is only a picture, such as trimmed armour. */
function outputOf(slot: SlotDisplay, nameOf: ItemName): ItemCount | undefined {
  if (slot.type === 'item') return { item: nameOf(slot.data), count: 1 };
  return slot.type === 'item_stack' ? stackOf(slot.data, nameOf) : undefined;
}

/** Its cells may still hold `#tags`. Undefined for a special recipe. Throws for one that cannot be read. */
export function displayedRecipe(
  { displayId, display: { type, data } }: DisplayedRecipe,
  nameOf: ItemName,
): Recipe | undefined {
  const output = outputOf(data.result, nameOf);
  if (!output) return undefined;
  const recipe = (kind: RecipeKind, slots: SlotDisplay[]): Recipe => ({
    id: `${output.item}_${displayId}`,
    kind,
    cells: slots.map((slot) => cellOf(slot, nameOf)),
    output,
  });
  switch (type) {
    case 'crafting_shaped':
      return { ...recipe('shaped', data.ingredients), width: data.width, height: data.height };
    case 'crafting_shapeless':
      return recipe('shapeless', data.ingredients);
    case 'furnace':
      return recipe(COOKERS[cellOf(data.craftingStation, nameOf)[0] ?? ''] ?? 'smelting', [data.ingredient]);
    case 'stonecutter':
      return recipe('stonecutting', [data.ingredient]);
    case 'smithing':
      return recipe('smithing', [data.template, data.base, data.addition]);
  }
}

export function stonecutterRecipe({ input, slotDisplay }: StonecutterEntry, nameOf: ItemName): Recipe | undefined {
  const output = outputOf(slotDisplay, nameOf);
  const cell = input.name ? [`#${bookId(input.name)}`] : (input.ids ?? []).map(nameOf);
  const from = cell[0]?.replace(/^#?(.*:)?/, '');
  return output && { id: `${output.item}_from_${from}_stonecutting`, kind: 'stonecutting', cells: [cell], output };
}
