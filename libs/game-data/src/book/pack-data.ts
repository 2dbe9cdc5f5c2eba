import type { Recipe } from '@lodewright/crafting';
import { z } from 'zod';
import { parsePackJson } from '../packs/pack-json.ts';
import type { Pack } from '../packs/packs.ts';
import { bookId } from '../recipes/ids.ts';
import { keepsItsInput, parseRecipe } from '../recipes/recipe-file.ts';
import { tagFile, Tags } from '../recipes/tags.ts';

// Folders are plural until 1.20.6, and singular from 1.21.
export const DATA_FILE =
  /^data\/([^/]+)\/(recipe|tags\/item|tags\/block|predicate|item_modifier|loot_table(?=s?\/(?:blocks|entities)\/))s?\/(.+)\.json$/i;

export type Reason = 'broken' | 'unknown type' | 'empty tag' | 'unknown loot';

/** The files of several packs, each laid over those before it. */
export class PackData {
  readonly blockTags = new Tags();
  readonly lootFiles = new Map<string, Buffer>();
  readonly predicateFiles = new Map<string, Buffer>();
  readonly modifierFiles = new Map<string, Buffer>();
  readonly recipeFiles = new Map<string, Buffer>();
  /** The id of each file that was skipped. */
  readonly skipped: Record<Reason, string[]> = { broken: [], 'unknown type': [], 'empty tag': [], 'unknown loot': [] };

  constructor(
    packs: Pack[],
    readonly itemTags: Tags,
  ) {
    for (const [path, file] of packs.flatMap(({ files }) => [...files])) {
      const [, namespace, folder, name] = DATA_FILE.exec(path.toLowerCase()) ?? [];
      if (!folder) continue;
      const id = bookId(`${namespace}:${name}`);
      if (!id) this.skipped.broken.push(path);
      else if (folder === 'recipe') this.recipeFiles.set(id, file);
      else if (folder === 'loot_table') this.lootFiles.set(id, file);
      else if (folder === 'predicate') this.predicateFiles.set(id, file);
      else if (folder === 'item_modifier') this.modifierFiles.set(id, file);
      else {
        const tag = parsePackJson(file, tagFile);
        if (tag) (folder === 'tags/item' ? itemTags : this.blockTags).add(id, tag);
        else this.skipped.broken.push(`#${id}`);
      }
    }
  }

  recipes(): Recipe[] {
    return [...this.recipeFiles].flatMap(([id, file]) => {
      const json = parsePackJson(file, z.unknown());
      const parsed = parseRecipe(id, json);
      const recipe = typeof parsed === 'string' ? parsed : (this.itemTags.resolve(parsed) ?? 'empty tag');
      if (typeof recipe === 'string') {
        if (recipe !== 'special') this.skipped[recipe].push(id);
        return [];
      }
      if (!keepsItsInput(json)) return [recipe];
      const inputs = recipe.cells[0]?.filter((item) => item !== recipe.output.item) ?? [];
      return inputs.length > 0 ? [{ ...recipe, cells: recipe.cells.with(0, inputs) }] : [];
    });
  }
}
