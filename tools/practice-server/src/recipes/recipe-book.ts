import type { Version } from '../game/version.ts';
import { type CapturedItem, capturedItemNames, capturedPacket } from './captured.ts';
import { fits, type Grid, type Recipe, trimmed } from './recipe.ts';

const RENAMED: Record<string, string> = { grass: 'short_grass', scute: 'turtle_scute', chain: 'iron_chain' };
const isCrafting = ({ kind }: Recipe): boolean => kind.startsWith('crafting');
const books = new WeakMap<Version, Recipe[]>();

/** Vanilla's recipes of 1.20.1, brought up to a version. */
export function recipesOf(version: Version): Recipe[] {
  const book = books.get(version) ?? updated(withPaleOak(fromCapture(version), version), version);
  books.set(version, book);
  return book;
}

export function craftingRecipe(version: Version, grid: Grid): Recipe | undefined {
  const shape = trimmed(grid);
  return recipesOf(version).find((recipe) => fits(recipe, shape));
}

/** The recipes of a furnace, a stonecutter or a smithing table that take these items. */
export function recipesFor(version: Version, kind: string, ...items: (string | undefined)[]): Recipe[] {
  return recipesOf(version).filter(
    (recipe) => recipe.kind === kind && recipe.inputs.every((choices, i) => choices.includes(items[i] ?? '')),
  );
}

function fromCapture(version: Version): Recipe[] {
  const names = capturedItemNames();
  const nameOf = ({ itemId }: CapturedItem): string => {
    const name = names.get(itemId) ?? '';
    return version.data.itemsByName[name] ? name : (RENAMED[name] ?? name);
  };
  const recipes = capturedPacket().recipes.flatMap(({ type, recipeId, data }): Recipe[] => {
    const { width, ingredients, ingredient, template = [], base = [], addition = [], result } = data;
    if (!result) return [];
    const places = (width ? ingredients?.flat() : ingredients) as CapturedItem[][] | undefined;
    const inputs = (places ?? (ingredient ? [ingredient] : [template, base, addition])).map((choices) =>
      choices.map(nameOf),
    );
    return [
      {
        id: recipeId,
        kind: type.replace('minecraft:', ''),
        inputs,
        width,
        result: nameOf(result),
        count: result.itemCount,
      },
    ];
  });
  // Stonecutters number their buttons in this order: by result until 1.21.1, and then by recipe id.
  const key = (recipe: Recipe): string => (version.atLeast('1.21.2') ? recipe.id : recipe.result);
  return recipes.sort((a, b) => (key(a) < key(b) ? -1 : Number(key(a) > key(b))));
}

/** The one wood that came later is in every tag that cherry is in, and has the same recipes. */
function withPaleOak(recipes: Recipe[], { data: { itemsByName } }: Version): Recipe[] {
  const pale = (name: string): string => name.replace('cherry', 'pale_oak');
  const hasTwin = (name: string): boolean => name.includes('cherry') && pale(name) in itemsByName;
  return recipes.flatMap((recipe) => {
    const { id, inputs, result } = recipe;
    if (hasTwin(result))
      return [recipe, { ...recipe, id: pale(id), inputs: inputs.map((each) => each.map(pale)), result: pale(result) }];
    const widened = inputs.map((choices) =>
      choices.length > 1 ? [...choices, ...choices.filter(hasTwin).map(pale)] : choices,
    );
    return [{ ...recipe, inputs: widened }];
  });
}

/** Adds the crafting recipes that only minecraft-data has. Where it agrees with none for an item, the recipe has changed. */
function updated(recipes: Recipe[], version: Version): Recipe[] {
  if (!version.atLeast('1.20.2')) return recipes;
  const [added, outdated] = [[] as Recipe[], new Set<Recipe>()];
  for (const { id, name } of version.data.itemsArray) {
    const listed = (version.data.recipes[id] ?? []).map((each) => fromData(each as unknown as Listed, name, version));
    if (listed.length === 0 || name === 'air') continue;
    const known = recipes.filter((recipe) => recipe.result === name && isCrafting(recipe));
    const news = listed.filter(({ inputs, width = 9, count }) => {
      const grid = { cells: inputs.map(([only]) => only), width };
      return !known.some((recipe) => recipe.count === count && fits(recipe, grid));
    });
    added.push(...news);
    if (news.length === listed.length) for (const recipe of known) outdated.add(recipe);
  }
  return [...recipes.filter((recipe) => !outdated.has(recipe)), ...added];
}

interface Listed {
  inShape?: (number | null)[][];
  ingredients?: number[];
  result: { count: number };
}

function fromData({ inShape, ingredients = [], result: { count } }: Listed, result: string, { data }: Version): Recipe {
  const cells = (inShape?.flat() ?? ingredients).map((id) => (id ? data.items[id]?.name : undefined));
  const shape = inShape && trimmed({ cells, width: inShape[0]?.length ?? 1 });
  const inputs = (shape?.cells ?? cells).map((cell) => (cell ? [cell] : []));
  return {
    id: `minecraft:${result}`,
    kind: shape ? 'crafting_shaped' : 'crafting_shapeless',
    inputs,
    width: shape?.width,
    result,
    count,
  };
}
