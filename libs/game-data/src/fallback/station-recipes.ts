import type { Recipe, RecipeKind } from '@lodewright/crafting';
import { COLOURS } from './item-tags.ts';

// What minecraft-data lacks. A line whose items a version does not have is left out.

const ore = (name: string): string => `${name}_ore deepslate_${name}_ore`;
const each = (names: string, line: (name: string) => [string, string]): Record<string, string> =>
  Object.fromEntries(names.split(' ').map(line));

/** Each result, and what smelts to it. */
const SMELTING: Record<string, string> = {
  iron_ingot: `raw_iron ${ore('iron')}`,
  copper_ingot: `raw_copper ${ore('copper')}`,
  gold_ingot: `raw_gold ${ore('gold')} nether_gold_ore`,
  ...each('coal diamond emerald redstone', (name) => [name, ore(name)]),
  lapis_lazuli: ore('lapis'),
  quartz: 'nether_quartz_ore',
  netherite_scrap: 'ancient_debris',
  charcoal: '#logs_that_burn',
  glass: '#smelts_to_glass',
  stone: 'cobblestone',
  deepslate: 'cobbled_deepslate',
  ...each('stone sandstone red_sandstone basalt', (name) => [`smooth_${name}`, name]),
  smooth_quartz: 'quartz_block',
  ...each('stone_bricks nether_bricks deepslate_bricks deepslate_tiles polished_blackstone_bricks', (name) => [
    `cracked_${name}`,
    name,
  ]),
  brick: 'clay_ball',
  nether_brick: 'netherrack',
  resin_brick: 'resin_clump',
  terracotta: 'clay',
  ...each(COLOURS.join(' '), (colour) => [`${colour}_glazed_terracotta`, `${colour}_terracotta`]),
  ...each('beef porkchop chicken mutton rabbit cod salmon', (name) => [`cooked_${name}`, name]),
  baked_potato: 'potato',
  dried_kelp: 'kelp',
  green_dye: 'cactus',
  lime_dye: 'sea_pickle',
  popped_chorus_fruit: 'chorus_fruit',
  sponge: 'wet_sponge',
  leaf_litter: '#leaves',
};

const GEAR = 'sword pickaxe axe shovel hoe spear helmet chestplate leggings boots horse_armor nautilus_armor'.split(
  ' ',
);
const NUGGETS = { iron_nugget: ['iron', 'chainmail'], gold_nugget: ['golden'], copper_nugget: ['copper'] };

/** What each block is cut into, besides its own slab, stairs and wall. It is also cut into all that those are. */
const CUTS: Record<string, string> = {
  stone: 'stone_bricks',
  stone_bricks: 'chiseled_stone_bricks',
  ...each('granite diorite andesite basalt', (name) => [name, `polished_${name}`]),
  ...each('sandstone red_sandstone', (name) => [name, `cut_${name} chiseled_${name}`]),
  cobbled_deepslate: 'polished_deepslate chiseled_deepslate',
  polished_deepslate: 'deepslate_bricks',
  deepslate_bricks: 'deepslate_tiles',
  blackstone: 'polished_blackstone',
  polished_blackstone: 'polished_blackstone_bricks chiseled_polished_blackstone',
  tuff: 'polished_tuff chiseled_tuff',
  polished_tuff: 'tuff_bricks',
  tuff_bricks: 'chiseled_tuff_bricks',
  end_stone: 'end_stone_bricks',
  nether_bricks: 'chiseled_nether_bricks',
  resin_bricks: 'chiseled_resin_bricks',
  purpur_block: 'purpur_pillar',
  quartz_block: 'quartz_bricks quartz_pillar chiseled_quartz_block',
};

export function stationRecipes(items: Set<string>): Recipe[] {
  const recipes: Recipe[] = [];
  const exists = (entry: string): boolean => entry.startsWith('#') || items.has(entry);
  const add = (id: string, kind: RecipeKind, cells: string[][], item: string, count = 1): void => {
    const real = cells.map((cell) => cell.filter(exists));
    if (items.has(item) && real.every((cell) => cell.length > 0))
      recipes.push({ id, kind, cells: real, output: { item, count } });
  };

  for (const [item, line] of Object.entries(SMELTING)) {
    const inputs = line.split(' ');
    for (const input of inputs)
      add(line.includes('_ore') ? `${item}_from_smelting_${input}` : item, 'smelting', [[input]], item);
  }
  for (const [item, materials] of Object.entries(NUGGETS)) {
    add(
      `${item}_from_smelting`,
      'smelting',
      [materials.flatMap((material) => GEAR.map((part) => `${material}_${part}`))],
      item,
    );
  }
  for (const part of GEAR) {
    const cells = [['netherite_upgrade_smithing_template'], [`diamond_${part}`], ['netherite_ingot']];
    add(`netherite_${part}_smithing`, 'smithing', cells, `netherite_${part}`);
  }
  for (const [colour, holder] of COLOURS.flatMap(
    (name) =>
      [
        [name, 'shulker_box'],
        [name, 'bundle'],
      ] as const,
  )) {
    const others = [holder, ...COLOURS.filter((other) => other !== colour).map((other) => `${other}_${holder}`)];
    add(`${colour}_${holder}`, 'shapeless', [others, [`${colour}_dye`]], `${colour}_${holder}`);
  }
  for (const block of items) {
    for (const [item, count] of cutsOf(block, items))
      add(`${item}_from_${block}_stonecutting`, 'stonecutting', [[block]], item, count);
  }
  return recipes;
}

function cutsOf(block: string, items: Set<string>): [item: string, count: number][] {
  const stem = block.replace(/(?<=brick|tile)s$|_block$/, '');
  // A slab is named after the block: `brick_slab` is not cut from `brick`, nor wood in a stonecutter.
  const isCut = !/(^|_)brick$|^quartz$|^bamboo/.test(block) && items.has(`${stem}_slab`);
  const shapes: [string, number][] = isCut
    ? [
        [`${stem}_slab`, 2],
        [`${stem}_stairs`, 1],
        [`${stem}_wall`, 1],
      ]
    : [];
  const [, state] = /^((?:waxed_)?(?:exposed_|weathered_|oxidized_)?)copper(?:_block)?$/.exec(block) ?? [];
  const [blocks, count] =
    state !== undefined
      ? [[`${state}cut_copper`, `${state}copper_grate`], 4]
      : [block.endsWith('cut_copper') ? [block.replace('cut_', 'chiseled_')] : (CUTS[block]?.split(' ') ?? []), 1];
  const further = blocks.flatMap((next): [string, number][] => [[next, 1], ...cutsOf(next, items)]);
  return [...shapes, ...further.map(([item, each]): [string, number] => [item, each * count])];
}
