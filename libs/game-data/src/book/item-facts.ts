import type { Tags } from '../recipes/tags.ts';

// Fuels and remainders are in the game's code, and in no file.

export const REMAINDERS = {
  milk_bucket: 'bucket',
  water_bucket: 'bucket',
  lava_bucket: 'bucket',
  honey_bottle: 'glass_bottle',
  dragon_breath: 'glass_bottle',
};

const TICKS_PER_ITEM = 200;

const BURN_TICKS: [ticks: number, entries: string][] = [
  [20_000, 'lava_bucket'],
  [16_000, 'coal_block'],
  [4000, 'dried_kelp_block'],
  [2400, 'blaze_rod'],
  [1600, 'coal charcoal'],
  [300, '#planks #logs #bamboo_blocks #wooden_stairs #wooden_fences #wooden_trapdoors #wooden_pressure_plates'],
  [300, 'crafting_table chest barrel bookshelf ladder bow fishing_rod'],
  [200, '#wooden_doors wooden_pickaxe wooden_axe wooden_shovel wooden_hoe wooden_sword'],
  [150, '#wooden_slabs'],
  [100, 'stick bowl #saplings #wool #wooden_buttons'],
  [50, 'bamboo'],
];

/** How many items each common fuel smelts. */
export function fuelsOf(tags: Tags): Record<string, number> {
  const fireproof = new Set(tags.members('non_flammable_wood'));
  return Object.fromEntries(
    BURN_TICKS.flatMap(([ticks, entries]) =>
      entries
        .split(' ')
        .flatMap((entry) => (entry.startsWith('#') ? tags.members(entry.slice(1)) : [entry]))
        .filter((item) => !fireproof.has(item))
        .map((item) => [item, ticks / TICKS_PER_ITEM]),
    ),
  );
}
