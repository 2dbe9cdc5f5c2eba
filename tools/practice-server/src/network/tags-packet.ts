import type { Block } from 'minecraft-data';
import { blockTagsOf } from '../blocks/block-tags.ts';
import { CLIMBABLE } from '../blocks/traits.ts';
import type { Version } from '../game/version.ts';

/** Registries whose tags the entries of other registries refer to. */
const BUILT_IN = ['minecraft:block', 'minecraft:item', 'minecraft:entity_type'];
const SENT_AT_LOGIN = [
  'minecraft:enchantment',
  'minecraft:damage_type',
  'minecraft:dialog',
  'minecraft:timeline',
  'minecraft:worldgen/biome',
];

/**
 * minecraft-data has no tags. A client refuses registries that refer to a tag it was not given, so each such tag is
 * declared empty. Those that decide how fast a client digs and whether it climbs are rebuilt from the blocks.
 */
export function tagsPacket(version: Version): object {
  const { data } = version;
  const codec = data.loginPacket.dimensionCodec as object;
  const referenced = new Set(JSON.stringify(codec).match(/(?<="#)minecraft:[\w/]+/g));
  const blocks = (test: (block: Block) => boolean): number[] => data.blocksArray.filter(test).map(({ id }) => id);
  const blockTags = [
    ...[...blockTagsOf(version)].map(([tag, names]) => ({
      tagName: `minecraft:${tag}`,
      entries: blocks(({ name }) => names.has(name)),
    })),
    { tagName: 'minecraft:climbable', entries: blocks(({ name }) => CLIMBABLE.test(name)) },
  ];
  const empty = [...referenced].map((tagName) => ({ tagName, entries: [] }));
  const isNotKnown = ({ tagName }: { tagName: string }): boolean => !blockTags.some((tag) => tag.tagName === tagName);
  const fluids = [
    { tagName: 'minecraft:water', entries: [1, 2] },
    { tagName: 'minecraft:lava', entries: [3, 4] },
  ];
  return {
    tags: [
      { tagType: 'minecraft:fluid', tags: fluids },
      ...[...BUILT_IN, ...SENT_AT_LOGIN.filter((registry) => registry in codec)].map((tagType) => ({
        tagType,
        tags: tagType === 'minecraft:block' ? [...empty.filter(isNotKnown), ...blockTags] : empty,
      })),
    ],
  };
}
