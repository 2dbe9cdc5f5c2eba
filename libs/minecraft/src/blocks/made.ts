import { anyOf } from './any-of.ts';

/** What the land is made of, and what grows or gathers on it with nobody's help. */
const NATURAL = anyOf(
  '(?:cave_|void_)?air|water|lava|bubble_column|(?:soul_)?fire|bedrock|barrier|light',
  'stone|granite|diorite|andesite|deepslate|tuff|calcite|(?:smooth_)?basalt|blackstone|gilded_blackstone|netherrack|end_stone',
  '(?:crying_)?obsidian|magma_block|glowstone|bone_block|ancient_debris|\\w+_ore|raw_(?:iron|copper)_block|infested_(?:stone|deepslate)',
  'grass_block|(?:coarse_|rooted_)?dirt|podzol|mycelium|mud|clay|gravel|(?:red_)?sand(?:stone)?|suspicious_\\w+|soul_(?:sand|soil)',
  '(?:(?:white|orange|yellow|red|brown|light_gray)_)?terracotta|snow(?:_block)?|powder_snow|(?:packed_|blue_|frosted_)?ice',
  // Streams of lava leave the one, and taigas have boulders of the other.
  '(?:mossy_)?cobblestone|dripstone_block|pointed_dripstone|\\w*amethyst\\w*|sculk\\w*|cobweb|\\w*sulfur\\w*|cinnabar',
  '(?!stripped_)\\w+_(?:log|leaves)|(?:crimson|warped|mushroom)_stem|\\w+_nylium|\\w+_wart_block|shroomlight|\\w+_mushroom(?:_block)?',
  '\\w+_roots|\\w+_fungus|nether_sprouts|mangrove_propagule|bee_nest|creaking_heart|resin_clump|cocoa|chorus_\\w+',
  '(?:pale_)?moss_(?:block|carpet)|pale_hanging_moss|(?:flowering_)?azalea|\\w+_dripleaf(?:_stem)?|spore_blossom|glow_lichen',
  'vine|\\w+_vines(?:_plant)?|kelp(?:_plant)?|(?:tall_)?seagrass|sea_pickle|\\w+_coral\\w*|lily_pad|frogspawn|turtle_egg|dried_ghast',
  '(?:short_|tall_)?(?:dry_)?grass|(?:large_)?fern|(?:\\w+_)?bush|leaf_litter|cactus(?:_flower)?|sugar_cane|bamboo(?:_sapling)?|pumpkin|melon',
  'dandelion|poppy|blue_orchid|allium|azure_bluet|\\w+_tulip|oxeye_daisy|cornflower|lily_of_the_valley|sunflower|lilac|peony',
  'pink_petals|wildflowers|\\w+_eyeblossom',
);

/** A mod's land is unknown to us, so its blocks count only where their names are plain. */
const MADE_IN_MODS =
  /planks|glass|torch|lamp|lantern|door|fence|bricks|slab|stairs|chest|barrel|table|furnace|machine|cable|pipe|casing|_bed$/;

/**
 * Whether people make this block, so that it is a sign of somebody's work. A village's blocks count too: when in doubt,
 * a thing is somebody's. The id may lack `minecraft:`.
 */
export function isMade(id: string, properties: Readonly<Record<string, unknown>> = {}): boolean {
  const name = id.replace(/^minecraft:/, '');
  if (name.includes(':')) return MADE_IN_MODS.test(name);
  return name.startsWith('potted_') || !NATURAL.test(name) || String(properties.persistent) === 'true';
}

/** How far settled land reaches around a sign of people. */
export const SETTLED_RADIUS = 8;

/** Cobblestone is rare in the wild, and the commonest wall of all. */
export const isSignOfPeople = (id: string, properties?: Readonly<Record<string, unknown>>): boolean =>
  /^(minecraft:)?cobblestone$/.test(id) || isMade(id, properties);
