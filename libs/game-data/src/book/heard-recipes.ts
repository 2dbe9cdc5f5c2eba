import type { BookData, Recipe } from '@lodewright/crafting';
import { nearestDataVersion, readGameData } from '../minecraft-data.ts';
import { type DeclaredRecipe, declaredRecipe, type ItemName } from '../recipes/declared.ts';
import {
  type DisplayedRecipe,
  displayedRecipe,
  type StonecutterEntry,
  stonecutterRecipe,
} from '../recipes/displayed.ts';
import { bookId } from '../recipes/ids.ts';
import type { Built } from './build-book.ts';

const MAX_HEARD_RECIPES = 100_000;
const UNREADABLE = 'unreadable';

type Heard = Recipe | typeof UNREADABLE | undefined;

interface Packet {
  recipes?: DeclaredRecipe[];
  stoneCutterRecipes?: StonecutterEntry[];
  entries?: { recipe: DisplayedRecipe }[];
  replace?: boolean;
  recipeIds?: number[];
  tags?: { tagType: string; tags: { tagName: string; entries: number[] }[] }[];
}

/** The recipes that a server has told a client. */
export class HeardRecipes {
  /** Every recipe of the server, until 1.21.1. */
  private declared: Heard[] = [];
  private stonecutter: Heard[] = [];
  private readonly unlocked = new Map<number, Heard>();
  private tags: [string, string[]][] = [];

  /** Takes `declare_recipes`, `recipe_book_add`, `recipe_book_remove` and `tags`, as minecraft-protocol parses them. */
  hear(name: string, raw: unknown, version: string): void {
    const packet = raw as Packet;
    const items = readGameData<{ id: number; name: string }[]>(nearestDataVersion(version), 'items') ?? [];
    const names = new Map<number | undefined, string>(items.map(({ id, name }) => [id, name]));
    const nameOf: ItemName = (id) => {
      const item = names.get(id);
      if (!item) throw new Error('Unknown item');
      return item;
    };
    const read = <Entry>(entry: Entry, convert: (entry: Entry, nameOf: ItemName) => Recipe | undefined): Heard => {
      try {
        const recipe = convert(entry, nameOf);
        return !recipe || isSound(recipe) ? recipe : UNREADABLE;
      } catch {
        return UNREADABLE;
      }
    };

    if (name === 'declare_recipes') {
      this.stonecutter = (packet.stoneCutterRecipes ?? []).map((entry) => read(entry, stonecutterRecipe));
      this.declared = packet.stoneCutterRecipes
        ? []
        : (packet.recipes ?? []).map((entry) => read(entry, declaredRecipe));
    } else if (name === 'recipe_book_add') {
      if (packet.replace) this.unlocked.clear();
      for (const { recipe } of packet.entries ?? []) {
        if (this.unlocked.size < MAX_HEARD_RECIPES) this.unlocked.set(recipe.displayId, read(recipe, displayedRecipe));
      }
    } else if (name === 'recipe_book_remove') {
      for (const id of packet.recipeIds ?? []) this.unlocked.delete(id);
    } else if (name === 'tags') {
      const itemTags = packet.tags?.find(({ tagType }) => bookId(tagType) === 'item')?.tags;
      this.tags =
        itemTags?.map(({ tagName, entries }) => [
          bookId(tagName) ?? '',
          entries.flatMap((id) => names.get(id) ?? []),
        ]) ?? this.tags;
    }
  }

  /** A book that did not come from the server's jar, improved by what was heard. */
  over({ data, itemTags }: Built): BookData {
    if (data.source === 'jar') return data;
    const tags = itemTags.replacing(this.tags);
    const all = [...this.declared, ...this.stonecutter, ...this.unlocked.values()].filter(
      (entry) => entry !== undefined,
    );
    const readable = all.flatMap((entry) => (entry !== UNREADABLE && tags.resolve(entry)) || []);
    if (readable.length === 0) return data;
    const heard = new Map<string, Recipe[]>();
    for (const recipe of readable) {
      const others = heard.get(recipe.output.item) ?? [];
      if (!others.some((other) => isSame(recipe, other, 'every'))) heard.set(recipe.output.item, [...others, recipe]);
    }

    const isWhole = this.declared.some((entry) => typeof entry === 'object');
    const rest = isWhole
      ? []
      : data.recipes.filter((recipe) => !heard.get(recipe.output.item)?.some((other) => isSame(recipe, other, 'some')));
    const skipped = all.length - readable.length;
    const warnings = [
      ...data.warnings,
      ...(skipped > 0 ? [`Skipped ${skipped} of the recipes that the server sent, for an unknown type or item.`] : []),
      ...(isWhole
        ? []
        : ['The server sends only the recipes that the bot has unlocked. The rest are from minecraft-data.']),
    ];
    return { ...data, source: 'packets', warnings, recipes: [...[...heard.values()].flat(), ...rest] };
  }
}

function isSound({ kind, cells, output, width = 1, height = 1 }: Recipe): boolean {
  const fits = kind === 'shaped' ? width <= 3 && height <= 3 && width * height === cells.length : cells.length <= 9;
  return fits && output.count >= 1 && cells.some((cell) => cell.length > 0);
}

/** Whether `other` accepts some or every item of each cell of `recipe`. */
function isSame(recipe: Recipe, other: Recipe, share: 'some' | 'every'): boolean {
  if (recipe.kind !== other.kind || recipe.width !== other.width || recipe.cells.length !== other.cells.length)
    return false;
  return recipe.cells.every((cell, index) => {
    const theirs = other.cells[index] ?? [];
    return cell.length === 0 ? theirs.length === 0 : cell[share]((item) => theirs.includes(item));
  });
}
