import { type BlockState, isAir } from '@lodewright/minecraft';
import { successorsOf } from '../../operator/undo/natural-changes.ts';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^minecraft:(?:${patterns.join('|')})$`);

/** What grows or spreads into a free cell. */
const GROWS = anyOf(
  'vine|\\w+_vines(?:_plant)?|kelp(?:_plant)?|sugar_cane|cactus(?:_flower)?|bamboo|chorus_\\w+|pumpkin|melon',
  '(?:brown|red)_mushroom|\\w+_amethyst_bud|amethyst_cluster|pointed_dripstone|sculk_vein|frogspawn|turtle_egg',
  'pitcher_crop|resin_clump|mangrove_propagule',
);
/** What comes and goes by the weather, by grazing, or as a machine moves. */
const PASSES = anyOf(
  'snow|(?:soul_)?fire|(?:short_)?grass|fern|frosted_ice|bubble_column|moving_piston|piston_head|frogspawn',
);
/** Each is a set of the stages of one plant, or of one thing that fills. */
const STAGES = [
  anyOf('\\w+_amethyst_bud|amethyst_cluster'),
  anyOf('bamboo(?:_sapling)?'),
  anyOf('chorus_\\w+'),
  anyOf('torchflower(?:_crop)?'),
  anyOf('\\w*cauldron'),
  anyOf('\\w+_eyeblossom'),
  anyOf('(?:attached_)?(?:melon|pumpkin)_stem'),
];
export const SAPLING = anyOf('\\w+_sapling|mangrove_propagule');
export const TREE = anyOf('(?!stripped_)\\w+_log|(?:muddy_)?mangrove_roots|podzol|bee_nest|moss_carpet');

/** They use up or pass on their items by themselves. */
export const MACHINES = /:(\w*furnace|smoker|brewing_stand|hopper|dropper|dispenser|crafter|campfire)$/;

/** The states that are set when a block is placed, and do not change while it stands. */
const FIXED_STATES = ['facing', 'axis', 'half', 'rotation'];

export const isFlowing = ({ id, properties }: BlockState): boolean =>
  /:(water|lava)$/.test(id) && properties.level !== '0';
const isWildLeaves = ({ id, properties }: BlockState): boolean =>
  id.endsWith('_leaves') && properties.persistent !== 'true';

/** Whether it counts as nothing: there is nothing to break, and nobody has placed it. */
export const isEmpty = (state: BlockState): boolean =>
  isAir(state) || isFlowing(state) || isWildLeaves(state) || PASSES.test(state.id);

/** Whether one block can become the other with nobody breaking or placing anything. */
export function isNatural(before: BlockState, after: BlockState): boolean {
  if (isEmpty(before) && isEmpty(after)) return true;
  if (before.id === after.id) {
    const isPoured = isFlowing(before) && after.id === 'minecraft:lava';
    const fixed = before.id.endsWith('_slab') ? ['type'] : FIXED_STATES;
    return !isPoured && fixed.every((name) => before.properties[name] === after.properties[name]);
  }
  const isFree = isEmpty(before) || before.id === 'minecraft:water';
  return (
    (isFree && GROWS.test(after.id)) ||
    (before.id === 'minecraft:water' && /:frosted_ice$/.test(after.id)) ||
    successorsOf(before.id).includes(after.id) ||
    STAGES.some((stages) => stages.test(before.id) && stages.test(after.id))
  );
}
