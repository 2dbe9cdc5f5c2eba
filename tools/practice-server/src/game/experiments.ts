import type { Version } from './version.ts';

/** Blocks and items that a version has registered but that commands refuse, unless the world has their experiment on. */
const EXPERIMENTS: [from: string, releasedIn: string, names: RegExp][] = [
  [
    '1.20.3',
    '1.21',
    /^(crafter|trial_spawner|vault|heavy_core|mace|wind_charge|breeze_rod|ominous_bottle)$|trial_key$|tuff_|_tuff$|chiseled_copper$|copper_(door|trapdoor|grate|bulb)$/,
  ],
  ['1.21.2', '1.21.4', /pale_|^creaking_/],
];

export function isExperimental(name: string, version: Version): boolean {
  return EXPERIMENTS.some(
    ([from, releasedIn, names]) => version.atLeast(from) && !version.atLeast(releasedIn) && names.test(name),
  );
}
