import type { Version } from '../game/version.ts';
import { capturedBlockTags } from '../recipes/captured.ts';
import { isMinedWith } from './dig-speed.ts';

/** Blocks that came after the capture, each by an older one whose tags it has. */
const LATER: Record<string, string[]> = {
  grass: ['short_grass'],
  iron_door: ['', 'exposed_', 'weathered_', 'oxidized_'].flatMap((age) => [
    `${age}copper_door`,
    `waxed_${age}copper_door`,
  ]),
  oak_door: ['pale_oak_door'],
  oak_planks: ['pale_oak_planks'],
  moss_block: ['pale_moss_block'],
  oak_leaves: ['pale_oak_leaves'],
};
const LATER_REPLACEABLE = ['leaf_litter', 'bush', 'short_dry_grass', 'tall_dry_grass', 'resin_clump'];

/** The tags that say what the land is made of, and a few that tell a building. The others would be out of date. */
const KEPT =
  /^(beds|doors|flowers|planks|impermeable|replaceable|\w+_carver_replaceables|sculk_replaceable|base_stone_\w+|\w+_ores|dirt|sand|snow|ice|terracotta|nylium|wart_blocks|leaves|fire|campfires|portals)$/;

const known = new WeakMap<Version, Map<string, Set<string>>>();

/** Those of a captured vanilla 1.20.1 server, brought up to the version. Names have no namespace. */
export function blockTagsOf(version: Version): Map<string, Set<string>> {
  let tags = known.get(version);
  if (tags) return tags;
  known.set(version, (tags = new Map<string, Set<string>>()));
  for (const [tag, captured] of capturedBlockTags()) {
    if (!KEPT.test(tag)) continue;
    const later = [
      ...captured.flatMap((name) => LATER[name] ?? []),
      ...(tag === 'replaceable' ? LATER_REPLACEABLE : []),
    ];
    tags.set(tag, new Set([...captured, ...later].filter((name) => name in version.data.blocksByName)));
  }
  for (const tool of ['axe', 'hoe', 'pickaxe', 'shovel'])
    tags.set(
      `mineable/${tool}`,
      new Set(version.data.blocksArray.flatMap((block) => (isMinedWith(block, tool) ? block.name : []))),
    );
  return tags;
}
