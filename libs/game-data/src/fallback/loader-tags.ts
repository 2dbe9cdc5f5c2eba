import { COLOURS } from './item-tags.ts';

const colour = `(?:${COLOURS.join('|')})`;

/** Each tag and its items. What a pattern captures names a tag under it: `iron_ingot` is also in `ingots/iron`. */
const FAMILIES: Record<string, string> = {
  ingots: '(\\w+)_ingot',
  nuggets: '(\\w+)_nugget',
  gems: '(diamond|emerald|quartz)|(lapis)_lazuli|(amethyst)_shard|(prismarine)_crystals',
  dusts: '(redstone)|(glowstone)_dust',
  ores: '(?:deepslate_|nether_)?(\\w+)_ore',
  raw_materials: 'raw_(iron|gold|copper)',
  storage_blocks: '(coal|copper|diamond|emerald|gold|iron|lapis|netherite|redstone|raw_\\w+)_block',
  rods: '(blaze|breeze)_rod|stick',
  dyes: '(\\w+)_dye',
  crops: '(wheat|carrot|potato|beetroot|nether_wart)',
  seeds: '(wheat|melon|pumpkin|beetroot)_seeds',
  buckets: '(water|lava|milk)_bucket|bucket',
};

/** Forge's name, then the one that NeoForge and Fabric share from 1.20.5, where they differ. */
const PLAIN: Record<string, string> = {
  'rods/wooden': 'stick',
  'string strings': 'string',
  'leather leathers': 'leather',
  'gunpowder gunpowders': 'gunpowder',
  'slimeballs slime_balls': 'slime_ball',
  'obsidian obsidians': 'obsidian',
  'gravel gravels': 'gravel',
  'sand sands': '(red_)?sand',
  'netherrack netherracks': 'netherrack',
  'stone stones': 'stone|andesite|diorite|granite|deepslate|tuff',
  'cobblestone cobblestones': '(mossy_)?cobblestone|cobbled_deepslate',
  'cobblestone/normal cobblestones/normal': 'cobblestone',
  'glass glass_blocks': `(tinted_|${colour}_stained_)?glass`,
  'glass/colorless glass_blocks/colorless': 'glass',
  glass_panes: `(${colour}_stained_)?glass_pane`,
  'chests chests/wooden': '(trapped_)?chest',
  'barrels barrels/wooden': 'barrel',
  'ingots/brick bricks/normal': 'brick',
  'ingots/nether_brick bricks/nether': 'nether_brick',
  'shears tools/shear': 'shears',
  bones: 'bone',
  eggs: '(blue_|brown_)?egg',
  ender_pearls: 'ender_pearl',
  feathers: 'feather',
  nether_stars: 'nether_star',
};

/** The loaders' tags that mods' recipes use most, worked out from item names, for when the loader's jar is not at hand. */
export function fallbackLoaderTags(items: Set<string>): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  const add = (item: string, ...ids: string[]): void =>
    ids.forEach((id) => tags.set(id, [...(tags.get(id) ?? []), item]));
  for (const [names, pattern] of [...Object.entries(FAMILIES), ...Object.entries(PLAIN)]) {
    const whole = new RegExp(`^(?:${pattern})$`);
    for (const item of items) {
      const match = whole.exec(item);
      if (!match) continue;
      for (const name of names.split(' ')) add(item, `forge:${name}`, `c:${name}`);
      const kind = Object.hasOwn(FAMILIES, names) ? match.slice(1).find(Boolean) : undefined;
      // Until 1.20.4 Fabric's are flat: `c:iron_ingots`.
      if (kind) add(item, `forge:${names}/${kind}`, `c:${names}/${kind}`, `c:${kind}_${names}`);
    }
  }
  return tags;
}
