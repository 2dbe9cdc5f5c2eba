// Ids have no `minecraft:`. Those of mods and datapacks keep their namespace.

export const RECIPE_KINDS = [
  'shaped',
  'shapeless',
  'smelting',
  'blasting',
  'smoking',
  'campfire',
  'stonecutting',
  'smithing',
] as const;
export type RecipeKind = (typeof RECIPE_KINDS)[number];

export type ToolClass = 'pickaxe' | 'axe' | 'shovel' | 'hoe';

/** How many of each item. */
export type Stock = Readonly<Record<string, number>>;

export interface ItemCount {
  item: string;
  count: number;
}

export interface Recipe {
  id: string;
  kind: RecipeKind;
  /** Only a shaped recipe has a width and a height. */
  width?: number;
  height?: number;
  /**
   * The items that each cell accepts; none where it stays empty. Shaped: row by row. Cooking and stonecutting: one cell.
   * Smithing: template, base, addition.
   */
  cells: string[][];
  output: ItemCount;
}

export interface Drop {
  item: string;
  /** The mean for one block or mob, with no enchantment. */
  count: number;
  /** It drops only to such a tool. */
  only?: 'shears' | 'silk_touch';
}

export interface BlockFacts {
  drops: Drop[];
  /** One of these must be held for anything to drop, weakest first. Absent if a hand will do. */
  tools?: string[];
  /** What digs it fastest. */
  toolClass?: ToolClass;
}

/** Plain JSON. `new RecipeBook(data)` indexes it. */
export interface BookData {
  source: 'jar' | 'packets' | 'minecraft-data' | 'datapack';
  version: string;
  /** Counts only: they hold no text from the server's files. */
  warnings: string[];
  recipes: Recipe[];
  /** Every known item, with its stack size. */
  items: Record<string, number>;
  /** What stays in the grid when an item is used: a bucket for a milk bucket. */
  remainders: Record<string, string>;
  /** How many items one of each fuel smelts. */
  fuels: Record<string, number>;
  blocks: Record<string, BlockFacts>;
  mobs: Record<string, Drop[]>;
}
