import { statisticKey, type Statistics } from '@lodewright/world';

const GROUPS = /^(mined|crafted|used|broken|picked_up|dropped|killed|killed_by|custom|item)(?:[: ](.+))?$/;
const OTHER_NAMES = new Map(
  Object.entries({ playtime: 'play_time', time_played: 'play_time', kills: 'mob_kills', blocks_mined: 'mined' }),
);

/** What players are ranked by. A statistic with no name is the sum of its group. */
export type Measure = { item: string } | { group: string; name?: string };

/** `isCustom` tells the game's statistics that are about no item or mob. Any other bare name is an item's. */
export function parseMeasure(by: string, isCustom: (name: string) => boolean): Measure {
  const bare = by.replace(/^minecraft[:.]/, '');
  const word = OTHER_NAMES.get(bare.replaceAll(' ', '_')) ?? bare;
  const [, group = 'custom', name] = GROUPS.exec(word) ?? [undefined, undefined, word.replaceAll(' ', '_')];
  const isItem = group === 'item' || (!GROUPS.test(word) && name !== 'distance' && !isCustom(name ?? ''));
  if (isItem) return { item: name?.includes(':') ? name : `minecraft:${name ?? ''}` };
  return { group, name: name?.replace(/^minecraft[:.]/, '') };
}

export function unitOf(measure: Measure): 'seconds' | 'blocks' | 'count' {
  const name = 'group' in measure && measure.group === 'custom' ? (measure.name ?? '') : '';
  return /_time$|^time_since/.test(name) ? 'seconds' : /_one_cm$|^distance$/.test(name) ? 'blocks' : 'count';
}

/** The game counts time in ticks, and distance in centimetres. */
const PER_UNIT = { seconds: 20, blocks: 100, count: 1 };

export function valueOf(statistics: Statistics, measure: Extract<Measure, { group: string }>): number {
  const { group, name } = measure;
  const counts = (key: string): boolean => {
    if (name === undefined) return key.startsWith(`${group}:`);
    return name === 'distance' ? /^custom:(?!fall_).*_one_cm$/.test(key) : key === statisticKey(group, name);
  };
  const sum = [...statistics].reduce((total, [key, value]) => total + (counts(key) ? value : 0), 0);
  return sum / PER_UNIT[unitOf(measure)];
}
