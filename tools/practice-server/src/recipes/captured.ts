/* eslint-disable @typescript-eslint/no-require-imports -- Unlike an import, this is read only when first needed. */

export interface CapturedItem {
  itemId: number;
  itemCount: number;
}

export interface CapturedRecipe {
  type: string;
  recipeId: string;
  data: {
    width?: number;
    /** For a shaped recipe the cells come in reading order, however the lists nest. */
    ingredients?: CapturedItem[][] | CapturedItem[][][];
    ingredient?: CapturedItem[];
    template?: CapturedItem[];
    base?: CapturedItem[];
    addition?: CapturedItem[];
    result?: CapturedItem;
  };
}

/** The `declare_recipes` packet of a vanilla 1.20.1 server. Unlike minecraft-data it has every kind, with tags intact. */
export function capturedPacket(): { recipes: CapturedRecipe[] } {
  return require('minecraft-packets/minecraft-packets/data/pc/1.20.1/from-server/declare_recipes/1.json') as {
    recipes: CapturedRecipe[];
  };
}

/** The names of that version's items, by id. */
export function capturedItemNames(): Map<number, string> {
  const items = require('minecraft-data/minecraft-data/data/pc/1.20/items.json') as { id: number; name: string }[];
  return new Map(items.map(({ id, name }) => [id, name]));
}

/** The block tags of that server, by name and without the namespace. */
export function capturedBlockTags(): Map<string, string[]> {
  const { tags } = require('minecraft-packets/minecraft-packets/data/pc/1.20.1/from-server/tags/1.json') as {
    tags: { tagType: string; tags: { tagName: string; entries: number[] }[] }[];
  };
  const blocks = require('minecraft-data/minecraft-data/data/pc/1.20/blocks.json') as { id: number; name: string }[];
  const names = new Map(blocks.map(({ id, name }) => [id, name]));
  return new Map(
    tags
      .find(({ tagType }) => tagType === 'minecraft:block')
      ?.tags.map(({ tagName, entries }) => [
        tagName.replace('minecraft:', ''),
        entries.flatMap((id) => names.get(id) ?? []),
      ]),
  );
}
