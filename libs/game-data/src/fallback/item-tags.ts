import { Tags } from '../recipes/tags.ts';

export const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ');

/** The game's tags that recipes use most, worked out from item names. minecraft-data has no tags. */
export function fallbackItemTags(items: Set<string>): Tags {
  const woods = [...items].flatMap((item) => /^(\w+)_planks$/.exec(item)?.[1] ?? []);
  const wood = `(${woods.join('|')})`;
  const colour = `(${COLOURS.join('|')})`;
  const patterns: Record<string, string> = {
    planks: '\\w+_planks',
    logs: `(stripped_)?${wood}_(log|wood|stem|hyphae)`,
    logs_that_burn: `(stripped_)?${wood}_(log|wood)`,
    bamboo_blocks: '(stripped_)?bamboo_block',
    crimson_stems: '(stripped_)?crimson_(stem|hyphae)',
    warped_stems: '(stripped_)?warped_(stem|hyphae)',
    ...Object.fromEntries(woods.map((name) => [`${name}_logs`, `(stripped_)?${name}_(log|wood)`])),
    ...Object.fromEntries(
      ['slab', 'door', 'trapdoor', 'fence', 'button', 'pressure_plate'].map((part) => [
        `wooden_${part}s`,
        `${wood}_${part}`,
      ]),
    ),
    wooden_stairs: `${wood}_stairs`,
    wooden_tool_materials: '\\w+_planks',
    stone_tool_materials: 'cobblestone|blackstone|cobbled_deepslate',
    stone_crafting_materials: 'cobblestone|blackstone|cobbled_deepslate',
    copper_tool_materials: 'copper_ingot',
    iron_tool_materials: 'iron_ingot',
    gold_tool_materials: 'gold_ingot',
    diamond_tool_materials: 'diamond',
    netherite_tool_materials: 'netherite_ingot',
    non_flammable_wood: '(stripped_)?(crimson|warped)_\\w+',
    coals: '(char)?coal',
    sand: '(red_)?sand',
    smelts_to_glass: '(red_)?sand',
    soul_fire_base_blocks: 'soul_(sand|soil)',
    eggs: '(blue_|brown_)?egg',
    leaves: '\\w+_leaves',
    saplings: '\\w+_sapling',
    wool: `${colour}_wool`,
    wool_carpets: `${colour}_carpet`,
    beds: `${colour}_bed`,
    dyes: `${colour}_dye`,
    shulker_boxes: `(${colour}_)?shulker_box`,
    bundles: `(${colour}_)?bundle`,
  };
  return new Tags(
    Object.entries(patterns).map(([tag, pattern]) => {
      const names = new RegExp(`^(?:${pattern})$`);
      return [tag, [...items].filter((item) => names.test(item))];
    }),
  );
}
