const WOOD = '(stripped_)?(oak|spruce|birch|jungle|acacia|dark_oak|pale_oak|mangrove|cherry|bamboo(_mosaic)?)';

const BURN_TICKS: [RegExp, number][] = [
  [/^lava_bucket$/, 20_000],
  [/^coal_block$/, 16_000],
  [/^dried_kelp_block$/, 4001],
  [/^blaze_rod$/, 2400],
  [/^(char)?coal$/, 1600],
  [/_(boat|raft)$/, 1200],
  [new RegExp(`^${WOOD}_hanging_sign$`), 800],
  [new RegExp(`^${WOOD}_(log|wood|block|planks|mosaic|stairs|trapdoor|pressure_plate|fence|fence_gate|shelf)$`), 300],
  [/^(crafting|cartography|fletching|smithing)_table$|^(trapped_)?chest$|bookshelf$|_banner$/, 300],
  [
    /^(barrel|composter|loom|lectern|jukebox|note_block|daylight_detector|ladder|bow|crossbow|fishing_rod|mangrove_roots)$/,
    300,
  ],
  [new RegExp(`^${WOOD}_(door|sign)$|^wooden_`), 200],
  [new RegExp(`^${WOOD}_slab$`), 150],
  [
    new RegExp(`^${WOOD}_button$|_(sapling|wool|propagule)$|^(stick|bowl|dead_bush|(flowering_)?azalea|leaf_litter)$`),
    100,
  ],
  [/(?<!moss)_carpet$/, 67],
  [/^(bamboo|scaffolding)$/, 50],
];

/** How long an item keeps a furnace going. 0 if it is no fuel. */
export function burnTicks(item: string): number {
  return BURN_TICKS.find(([pattern]) => pattern.test(item))?.[1] ?? 0;
}
