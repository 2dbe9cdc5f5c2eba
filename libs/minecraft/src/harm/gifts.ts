import type { Use } from '../commands/use.ts';
import { withoutGameNamespace } from '../gate/ids.ts';
import { numberOf, type Tag } from '../snbt/tag.ts';

// What may be handed out or summoned with nobody asked.

const set = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

export const KIND_EFFECTS = set(`
  absorption conduit_power dolphins_grace fire_resistance glowing haste health_boost hero_of_the_village instant_health
  jump_boost luck night_vision regeneration resistance saturation slow_falling speed strength water_breathing`);

/** None attacks, hunts or eats crops, as wolves, cats, foxes, goats and rabbits do. */
const TAME_MOBS = set(`
  allay armadillo bat camel chicken cod cow donkey glow_squid horse mooshroom mule parrot pig salmon sheep sniffer
  squid tropical_fish turtle`);

const MOB_LOOKS = set('Age Color CustomName CustomNameVisible Glowing Rotation Sheared Silent Variant variant');

/** They destroy, make mobs, or place what survival cannot remove. */
const DANGEROUS_ITEMS =
  /^(?:\w+_spawn_egg|(?:trial_)?spawner|tnt(?:_minecart)?|end_crystal|respawn_anchor|lava_bucket|wither_skeleton_skull|ominous_bottle|sculk_shrieker|bedrock|barrier|light|end_portal_frame|structure_void|debug_stick|test_block|vault)$/;

/** Components, and the tags that stood for them until 1.20.4. */
const ITEM_LOOKS = set(`
  custom_name item_name lore rarity dyed_color trim profile banner_patterns base_color enchantment_glint_override damage
  unbreakable display Trim SkullOwner Damage Unbreakable`);
const ENCHANTMENTS = set('enchantments stored_enchantments Enchantments StoredEnchantments');
/** The highest that survival has of any enchantment. */
const MAX_LEVEL = 5;

const idIn = (uses: readonly Use[]): string =>
  withoutGameNamespace(uses.flatMap((use) => (use.kind === 'thing' ? [use.id] : []))[0] ?? '');

function dataIn(uses: readonly Use[]): [string, Tag][] {
  return uses.flatMap((use): [string, Tag][] => {
    if (use.kind !== 'data') return [];
    return use.tag.type === 'compound' ? [...use.tag.entries] : [['', use.tag]];
  });
}

function hasSurvivalLevels(tag: Tag): boolean {
  if (tag.type === 'compound') return [...tag.entries.values()].every(hasSurvivalLevels);
  if ('items' in tag) return tag.items.every(hasSurvivalLevels);
  const level = numberOf(tag) ?? 0;
  return level >= 0 && level <= MAX_LEVEL;
}

/** For the uses of a `give`. */
export function isHarmlessGift(uses: readonly Use[]): boolean {
  const id = idIn(uses);
  const isPlain = ([written, tag]: [string, Tag]): boolean => {
    const key = withoutGameNamespace(written);
    return ITEM_LOOKS.has(key) || (ENCHANTMENTS.has(key) && hasSurvivalLevels(tag));
  };
  return /^\w+$/.test(id) && !DANGEROUS_ITEMS.test(id) && dataIn(uses).every(isPlain);
}

/** For the uses of a `summon`. */
export function isTameMob(uses: readonly Use[]): boolean {
  return TAME_MOBS.has(idIn(uses)) && dataIn(uses).every(([key]) => MOB_LOOKS.has(key));
}
