import { fullId } from '../game/version.ts';

type Groups = Record<string, Record<string, number>>;

/** A player's counters, in the shape of their file under `stats`. */
export class Statistics {
  groups: Groups = {};

  award(group: 'custom' | 'mined' | 'used' | 'picked_up' | 'killed' | 'killed_by', name: string, amount = 1): void {
    const counters = (this.groups[fullId(group)] ??= {});
    counters[fullId(name)] = (counters[fullId(name)] ?? 0) + amount;
  }
}
