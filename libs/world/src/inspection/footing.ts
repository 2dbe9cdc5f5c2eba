import { type BlockState, fallsFreely, isAir, isAttached, supportOf } from '@lodewright/minecraft';
import { isWholeBlock, nameOf, partsOf } from '../shapes/parts.ts';
import { isFluid, isPassable } from '../shapes/traits.ts';
import type { Site } from './site.ts';

const isFirm = (support: BlockState): boolean =>
  /_(stairs|trapdoor)$/.test(support.id) ||
  support.properties.type === 'top' ||
  (isWholeBlock(partsOf(support)) && !isFluid(support) && !support.id.endsWith('_leaves'));

const isOneOf =
  (names: RegExp) =>
  (support: BlockState): boolean =>
    names.test(nameOf(support));

/** What a block's support must be, where it is not enough that there is one. The first that fits. */
const NEEDS: [RegExp, (support: BlockState) => boolean][] = [
  [/^(vine|glow_lichen|sculk_vein|resin_clump|lily_pad|frogspawn|nether_portal)$|_bed$/, () => true],
  [/^(wheat|carrots|potatoes|beetroots|\w*(melon|pumpkin)_stem)$/, isOneOf(/^farmland$/)],
  [
    /^(dandelion|poppy|allium|cornflower|\w+_(tulip|orchid|daisy|bluet|valley|sapling)|(short_)?grass|fern)$/,
    isOneOf(/dirt$|^(grass_block|podzol|mycelium|moss_block|mud|farmland)$/),
  ],
  [/wall_torch$|^(ladder|lever|redstone_wire)$|_(door|button)$|rail$/, isFirm],
  [/(carpet|sign|banner)$/, (support) => !isAir(support) && !isFluid(support)],
];

export function fallingBlocks(site: Site): number[] {
  const falls = site.test((state) => fallsFreely(state) && !state.id.endsWith('scaffolding'));
  const isGap = site.test((state) => isAir(state) || isFluid(state));
  return site.built.filter((index) => falls(index) && isGap(index - site.up));
}

/** Torches, doors, plants and the like that lack what they rest or hang on. */
export function looseBlocks(site: Site): number[] {
  return site.built.filter(site.test(isAttached)).filter((index) => {
    const state = site.stateAt(index);
    const support = site.stateAt(index + site.stepOf(supportOf(state) ?? { x: 0, y: 0, z: 0 }));
    const need = NEEDS.find(([names]) => names.test(nameOf(state)))?.[1];
    if (state.properties.half === 'upper') return support.id !== state.id;
    // Cane, kelp and vines grow on their own kind.
    return need ? !need(support) : isPassable(support) && !support.id.startsWith(state.id.replace(/_plant$/, ''));
  });
}

/** The blocks of the design's lowest layer that have a gap beneath, and the widest gap. */
export function overhangOf(site: Site): { cells: number[]; gap: number } {
  const { up, isOpen } = site;
  const solid = site.built.filter((index) => !isOpen(index));
  const isWet = site.test(isFluid);
  const gapUnder = (index: number): number => (isOpen(index - up) && !isWet(index - up) ? 1 + gapUnder(index - up) : 0);
  const cells = solid.filter((index) => site.heightOf(index) === site.heightOf(solid[0] ?? 0) && gapUnder(index) > 0);
  return { cells, gap: cells.reduce((widest, index) => Math.max(widest, gapUnder(index)), 0) };
}
