import { anyOf } from '../blocks/any-of.ts';
import type { BlockState } from '../blocks/block-state.ts';

/** Blocks that act by themselves once placed. An undo takes the block back, and not what it did meanwhile. */
const ACTIVE_BLOCKS: [does: string, names: RegExp][] = [
  ['flows', anyOf('water|lava|bubble_column|(?:frosted_)?ice|kelp(?:_plant)?|(?:tall_)?seagrass')],
  ['burns', anyOf('(?:soul_)?(?:camp)?fire|magma_block|lava_cauldron|(?:\\w+_)?lightning_rod')],
  ['explodes', anyOf('tnt|respawn_anchor')],
  ['hurts', anyOf('cactus|sweet_berry_bush|wither_rose|powder_snow|pointed_dripstone|open_eyeblossom')],
  ['falls', anyOf('(?:red_)?sand|gravel|suspicious_\\w+|\\w+_concrete_powder|(?:\\w+_)?anvil|dragon_egg|scaffolding')],
  [
    'works machines',
    anyOf(
      'redstone_(?:block|wire|torch|wall_torch)|repeater|comparator|observer|daylight_detector|target',
      '(?:sticky_|moving_)?piston(?:_head)?|dispenser|dropper|hopper|crafter|(?:calibrated_)?sculk_sensor',
      '(?:chain_|repeating_)?command_block|structure_block|jigsaw|test_(?:instance_)?block',
    ),
  ],
  [
    'makes mobs',
    anyOf(
      '(?:trial_)?spawner|creaking_heart|sculk_shrieker|infested_\\w+|wither_skeleton_(?:wall_)?skull',
      'carved_pumpkin|jack_o_lantern|(?:turtle|sniffer)_egg|frogspawn|dried_ghast',
    ),
  ],
  ['moves players', anyOf('(?:nether|end)_portal|end_gateway')],
  [
    'changes the blocks around it',
    anyOf(
      'sponge|sculk_catalyst|mycelium|budding_amethyst|chorus_flower|bamboo|\\w+_sapling|mangrove_propagule',
      'vine|(?:cave|weeping|twisting)_vines|(?:red|brown)_mushroom',
    ),
  ],
];

/** These hold water unless they are told not to. */
const WET_BY_DEFAULT = anyOf('\\w+_coral(?:_fan|_wall_fan)?|sea_pickle|conduit');
/** Their data is only what they look like. */
const DECORATED = anyOf('\\w+_sign|\\w+_banner|player_(?:wall_)?head');
const HOLDS_THINGS = anyOf(
  '(?:\\w+_)?(?:chest|shulker_box|furnace|shelf)|barrel|smoker|brewing_stand|lectern|jukebox',
  'chiseled_bookshelf|decorated_pot|beehive|bee_nest|vault|beacon',
);

const nameOf = ({ id }: BlockState): string | undefined => /^minecraft:(\w+)$/.exec(id)?.[1];

/** Why placing this block could do what no undo takes back, as the end of "It places a block that ...". */
export function harmOfBlock(state: BlockState): string | undefined {
  const name = nameOf(state);
  if (name === undefined) return "is not one of the game's own";
  const { waterlogged = String(WET_BY_DEFAULT.test(name)), powered } = state.properties;
  if (waterlogged !== 'false') return 'flows';
  if (powered === 'true') return 'works machines';
  if (state.data && state.data.entries.size > 0 && !DECORATED.test(name)) return 'comes with contents or other data';
  return ACTIVE_BLOCKS.find(([, names]) => names.test(name))?.[0];
}

/** The same for a block that `clone` copies, with whatever is in it. */
export function harmOfCopiedBlock(state: BlockState): string | undefined {
  return HOLDS_THINGS.test(nameOf(state) ?? '') ? 'comes with contents or other data' : harmOfBlock(state);
}
