import { fullId, shortId } from '../game/version.ts';
import { statisticCriterion } from '../scoreboard/criteria.ts';

type Groups = Record<string, Record<string, number>>;

/** A player's counters, in the shape of their file under `stats`. */
export class Statistics {
  groups: Groups = {};

  /** `count` adds to the player's scores of a criterion. */
  constructor(readonly count: (criterion: string, amount?: number) => void) {}

  award(group: 'custom' | 'mined' | 'used' | 'picked_up' | 'killed' | 'killed_by', name: string, amount = 1): void {
    const counters = (this.groups[fullId(group)] ??= {});
    counters[fullId(name)] = (counters[fullId(name)] ?? 0) + amount;
    this.count(statisticCriterion(group, shortId(name)), amount);
  }
}
