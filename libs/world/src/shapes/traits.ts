import { anyOf, type BlockState, isAir, supportOf } from '@lodewright/minecraft';
import { isWholeBlock, nameOf, partsOf } from './parts.ts';

const WALKED_THROUGH = anyOf(
  '\\w+_(door|trapdoor|fence_gate|sign|banner)|water|lava|bubble_column|scaffolding|cobweb|light|structure_void|tripwire',
);
/** They need a support, as plants and torches do, and yet are in the way. */
const IN_THE_WAY = anyOf(
  '\\w*(sand|gravel|powder|anvil|lantern|campfire|cake|azalea)|\\w+_bed|cactus|bamboo|bell|chorus_\\w+|pointed_dripstone',
);

/** Whether a player gets through it, if need be by opening it. */
export const isPassable = (state: BlockState): boolean =>
  isAir(state) || WALKED_THROUGH.test(nameOf(state)) || (!!supportOf(state) && !IN_THE_WAY.test(nameOf(state)));

export const isFluid = (state: BlockState): boolean => /^(water|lava|bubble_column)$/.test(nameOf(state));

export const isClimbable = (state: BlockState): boolean =>
  /^(ladder|scaffolding|vine|water|bubble_column|\w+_vines\w*)$/.test(nameOf(state));

/** Whether it keeps light out. Monsters spawn on such blocks. */
export const isOpaque = (state: BlockState): boolean =>
  !/glass|leaves$|(^|_)ice$|grate$/.test(state.id) && !isFluid(state) && isWholeBlock(partsOf(state));

/** The game's levels of light. Those that can be lit shine only then. */
const LIGHTS: [RegExp, number][] = [
  [/^soul_(torch|wall_torch|lantern|fire|campfire)$|^crying_obsidian$/, 10],
  [/^redstone_(wall_)?torch$|^(glow_lichen|enchanting_table|ender_chest)$/, 7],
  [/torch$|^end_rod$/, 14],
  [/lantern$|fire$|froglight$|^(glowstone|shroomlight|lava|beacon|conduit|light)$/, 15],
  [/^nether_portal$/, 11],
  [/^magma_block$/, 3],
];
const WHEN_LIT: [RegExp, number][] = [
  [/^redstone_lamp$|copper_bulb$/, 15],
  [/furnace$|^smoker$/, 13],
  [/candle$/, 3],
];

export function lightOf(state: BlockState): number {
  const { lit, candles = '1' } = state.properties;
  const lights = lit === 'false' ? [] : lit === 'true' ? [...LIGHTS, ...WHEN_LIT] : LIGHTS;
  return (lights.find(([names]) => names.test(nameOf(state)))?.[1] ?? 0) * Number(candles);
}
