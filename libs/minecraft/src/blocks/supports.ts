import type { BlockState } from './block-state.ts';
import { addPoints, boxHolds, type Point } from './box.ts';
import type { Structure } from './structure.ts';

const DOWN = { x: 0, y: -1, z: 0 };
const UP = { x: 0, y: 1, z: 0 };
const TOWARDS: Record<string, Point> = {
  north: { x: 0, y: 0, z: -1 },
  east: { x: 1, y: 0, z: 0 },
  south: { x: 0, y: 0, z: 1 },
  west: { x: -1, y: 0, z: 0 },
  up: UP,
  down: DOWN,
};

const FALLS = /^(sand|red_sand|gravel|suspicious_\w+|\w+_concrete_powder|(\w+_)?anvil|dragon_egg|scaffolding)$/;
const FLOWS = /^(water|lava|bubble_column)$/;
/** They hold water unless their states say otherwise. */
const WET = /^(kelp(_plant)?|(tall_)?seagrass|sea_pickle|conduit)$|_coral(_wall_fan|_fan)?$/;
/** They break without the water beside or under them, or the frame around them. */
const COMES_LAST = /^(sugar_cane|lily_pad|frogspawn|nether_portal|kelp|kelp_plant|(tall_)?seagrass)$/;
const HANGS = /^(\w+_hanging_sign|hanging_roots|spore_blossom|(cave|weeping)_vines(_plant)?|pale_hanging_moss)$/;
const ON_WALL =
  /^((\w+_)?wall_(torch|sign|banner|fan)|ladder|tripwire_hook|\w+_amethyst_bud|amethyst_cluster|piston_head)$/;
const CLINGS = /^(vine|glow_lichen|sculk_vein|resin_clump)$/;
const STANDS = new RegExp(
  `^(${[
    '(\\w+_)?(torch|sign|banner|door|carpet|rail|pressure_plate|sapling|propagule|tulip|candle|cake|lantern|fire)',
    '\\w+_(mushroom|fungus|coral|coral_fan|bush|eyeblossom|dripleaf)|(crimson|warped)_roots|(attached_)?(melon|pumpkin)_stem',
    'redstone_wire|repeater|comparator|snow|cactus(_flower)?|bamboo|sea_pickle|twisting_vines(_plant)?|chorus_\\w+',
    '(short_|tall_)?(dry_)?grass|(large_)?fern|bush|nether_sprouts|nether_wart|wheat|carrots|potatoes|beetroots',
    'dandelion|poppy|blue_orchid|allium|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|wither_rose|sunflower',
    'lilac|peony|pink_petals|wildflowers|leaf_litter|torchflower(_crop)?|pitcher_\\w+|(flowering_)?azalea|big_dripleaf_stem',
  ].join('|')})$`,
);
const TWO_HIGH =
  /^(\w+_door|sunflower|lilac|peony|rose_bush|tall_grass|large_fern|tall_seagrass|pitcher_plant|small_dripleaf)$/;

const nameOf = ({ id }: BlockState): string => id.slice(id.indexOf(':') + 1);
const opposite = ({ x, y, z }: Point): Point => ({ x: -x + 0, y: -y + 0, z: -z + 0 });
const facingOf = ({ properties }: BlockState, otherwise = 'north'): Point =>
  TOWARDS[properties.facing ?? otherwise] ?? UP;

export const fallsFreely = (state: BlockState): boolean => FALLS.test(nameOf(state));

/** Whether water or lava can run out of it. */
export function holdsFluid(state: BlockState): boolean {
  const { waterlogged = String(WET.test(nameOf(state))) } = state.properties;
  return FLOWS.test(nameOf(state)) || waterlogged === 'true';
}

/** The step from a block to the one that it rests or hangs on. Undefined if it needs none. */
export function supportOf(state: BlockState): Point | undefined {
  const { properties } = state;
  const name = nameOf(state);
  if (/^(lever|\w+_button|bell)$/.test(name)) {
    const face = properties.face ?? properties.attachment ?? (name === 'bell' ? 'floor' : 'wall');
    if (face === 'floor' || face === 'ceiling') return face === 'floor' ? DOWN : UP;
    return name === 'bell' ? facingOf(state) : opposite(facingOf(state));
  }
  if (/_wall_hanging_sign$|^(sea|jack_o)_lantern$/.test(name)) return undefined;
  if (HANGS.test(name) || properties.hanging === 'true') return UP;
  if (name === 'pointed_dripstone') return properties.vertical_direction === 'down' ? UP : DOWN;
  if (name === 'cocoa') return facingOf(state);
  if (name.endsWith('_bed')) return properties.part === 'head' ? opposite(facingOf(state)) : DOWN;
  if (ON_WALL.test(name)) return opposite(facingOf(state, name.includes('amethyst') ? 'up' : 'north'));
  if (CLINGS.test(name)) return Object.entries(TOWARDS).find(([side]) => properties[side] === 'true')?.[1] ?? UP;
  return STANDS.test(name) || FALLS.test(name) || COMES_LAST.test(name) ? DOWN : undefined;
}

/** The upper half of a door or a tall plant, or the head of a bed. The game adds it when a player places the first. */
export function isSecondHalf({ properties }: BlockState): boolean {
  return properties.half === 'upper' || properties.part === 'head';
}

/** For the first half of a door, a tall plant or a bed: the other half, and the step to it. */
export function secondHalfOf(state: BlockState): { step: Point; state: BlockState } | undefined {
  const { id, properties } = state;
  if (isSecondHalf(state)) return undefined;
  if (id.endsWith('_bed')) return { step: facingOf(state), state: { id, properties: { ...properties, part: 'head' } } };
  return TWO_HIGH.test(nameOf(state))
    ? { step: UP, state: { id, properties: { ...properties, half: 'upper' } } }
    : undefined;
}

/** Higher than any chain of supports within a structure's size. */
const FLUID_STAGE = 2_000;
const MAX_CHAIN = 1_000;

/**
 * For each cell, when to place it: by stage, and within a stage from the bottom up. What needs no support has stage
 * 0, and fluids come after all that could hold them in.
 */
export function stagesOf(structure: Structure): Uint16Array {
  const { cells, palette, box } = structure;
  const kinds = [undefined, ...palette].map((state) => {
    const name = state ? nameOf(state) : '';
    const least = FLOWS.test(name) ? FLUID_STAGE : COMES_LAST.test(name) ? FLUID_STAGE + 1 : 0;
    return { support: state && supportOf(state), falls: FALLS.test(name), least };
  });
  const stages = new Uint16Array(cells.length);
  if (!kinds.some(({ support, least }) => support ?? least > 0)) return stages;
  const stageAt = (index: number, chain: number): number => {
    const kind = kinds[cells[index] ?? 0];
    if (!kind?.support) return kind?.least ?? 0;
    if (stages[index]) return stages[index];
    // Set before the support is looked at, since two blocks can hang on each other.
    stages[index] = Math.max(kind.least, 1);
    const point = addPoints(structure.pointOf(index), kind.support);
    if (!boxHolds(box, point) || chain >= MAX_CHAIN) return stages[index];
    const support = structure.indexOf(point);
    const isPiled = kind.falls && kinds[cells[support] ?? 0]?.falls;
    return (stages[index] = Math.max(stages[index], stageAt(support, chain + 1) + (isPiled ? 0 : 1)));
  };
  for (let index = 0; index < cells.length; index++) stages[index] = stageAt(index, 0);
  return stages;
}
