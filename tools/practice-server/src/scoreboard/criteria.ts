import { own, type Version } from '../game/version.ts';
import { type Objective, scoreFor } from './scoreboard.ts';

const NAMED = /^(dummy|trigger|deathCount|playerKillCount|totalKillCount|health|food|air|armor|xp|level)$/;
/** A statistic is its group and its subject, two ids with a dot in place of each colon. */
const STATISTIC = /^(?:minecraft\.)?(\w+):(?:minecraft\.)?(\w+)$/;

export const statisticCriterion = (group: string, name: string): string => `minecraft.${group}:minecraft.${name}`;

/** The full name of a criterion, or undefined if the game has none such. */
export function criterionNamed(typed: string, version: Version): string | undefined {
  if (NAMED.test(typed)) return typed;
  const [, group = '', name = ''] = STATISTIC.exec(typed) ?? [];
  const { blocksByName, itemsByName, entitiesByName } = version.data;
  const exists =
    group === 'custom'
      ? version.wording(`stat.minecraft.${name}`)
      : group === 'mined'
        ? own(blocksByName, name)
        : /^killed(_by)?$/.test(group)
          ? own(entitiesByName, name)
          : /^(crafted|used|broken|picked_up|dropped)$/.test(group) && own(itemsByName, name);
  return exists ? statisticCriterion(group, name) : undefined;
}

/** Adds to a holder's score in every objective of that criterion. */
export function countFor(objectives: Map<string, Objective>, criterion: string, holder: string, amount = 1): void {
  for (const objective of objectives.values())
    if (objective.criterion === criterion) scoreFor(objective, holder).value += amount;
}
