import type { IndexedBlock } from 'minecraft-data';
import type { Version } from '../game/version.ts';
import { enchantmentLevel } from '../items/enchantments.ts';
import type { ItemStack } from '../items/item-stack.ts';

const TIER_SPEEDS: Record<string, number> = {
  wooden: 2,
  stone: 4,
  copper: 5,
  iron: 6,
  diamond: 8,
  netherite: 9,
  golden: 12,
};
const FATIGUE = [1, 0.3, 0.09, 0.0027];

export interface Digger {
  tool: ItemStack | undefined;
  /** Effect levels, 0 for none. */
  haste: number;
  fatigue: number;
  /** With its eyes in water, and no Aqua Affinity. */
  submerged: boolean;
  onGround: boolean;
}

/** From 1.21.4 minecraft-data files ores, obsidian and metal blocks under the tool tier that they need. */
export function isMinedWith({ material }: Pick<IndexedBlock, 'material'>, tool: string): boolean {
  return Boolean(material?.replace(/^incorrect_for.*/, 'mineable/pickaxe').includes(`mineable/${tool}`));
}

export function canHarvest({ harvestTools }: IndexedBlock, tool: ItemStack | undefined, version: Version): boolean {
  return !harvestTools || Boolean(tool && harvestTools[version.data.itemsByName[tool.name]?.id ?? -1]);
}

function toolSpeed(block: IndexedBlock, tool: string): number {
  const { name, material } = block;
  const [tier = '', kind = ''] = tool.split('_');
  if (tool === 'shears')
    return /_leaves$|^cobweb$/.test(name) ? 15 : name.endsWith('_wool') ? 5 : name === 'vine' ? 2 : 1;
  if (kind === 'sword') return name === 'cobweb' ? 15 : /leaves|plant|gourd/.test(material ?? '') ? 1.5 : 1;
  return kind && isMinedWith(block, kind) ? (TIER_SPEEDS[tier] ?? 1) : 1;
}

/** The part of a block that is dug in one tick. From 1 up it breaks at once. */
export function digProgress(block: IndexedBlock, digger: Digger, version: Version): number {
  const { tool, haste, fatigue, submerged, onGround } = digger;
  if (block.hardness === null || block.hardness < 0 || !block.diggable) return 0;
  let speed = tool ? toolSpeed(block, tool.name) : 1;
  const efficiency = enchantmentLevel(tool, 'efficiency');
  if (speed > 1 && efficiency > 0) speed += efficiency ** 2 + 1;
  speed *= (1 + 0.2 * haste) * (FATIGUE[fatigue] ?? 0.00081) * (submerged ? 0.2 : 1) * (onGround ? 1 : 0.2);
  return speed / block.hardness / (canHarvest(block, tool, version) ? 30 : 100);
}
