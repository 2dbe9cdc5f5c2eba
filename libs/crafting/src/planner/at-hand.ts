import type { Maker, Pool } from '../book/recipe-book.ts';
import { balance, type Operation } from '../search/balance.ts';
import { exhaust } from '../search/exhaust.ts';
import { reachFrom } from '../search/reach.ts';
import { schedule } from '../search/schedule.ts';
import { Tally } from '../search/tally.ts';
import { craftCost } from './costs.ts';
import type { Step } from '../plan-types.ts';
import type { Situation } from './situation.ts';
import { worthIn } from './worth.ts';

/** Steps that make the item from the inventory alone. Every recipe that could help is considered. */
export function craftFromInventory(situation: Situation): Step[] | 'impossible' | 'bound' {
  const { book, item, count, have } = situation;
  if (have.of(item) >= count) return [];
  const reach = reachFrom(book, have.keys());
  const [wanted, makers, members] = [new Set([item]), new Set<Maker>(), new Map<Pool, string[]>()];
  for (const output of wanted) {
    for (const maker of reach.makers.get(output) ?? []) {
      makers.add(maker);
      for (const pool of maker.demands.keys()) {
        const items = pool.items.filter((member) => reach.items.has(member));
        members.set(pool, items);
        for (const member of items) wanted.add(member);
      }
    }
  }
  if (makers.size === 0) return 'impossible';

  const operations = [...makers].map((maker): Operation => ({
    kind: 'make',
    maker,
    cost: craftCost(situation, maker),
  }));
  const goals = new Tally([[item, count]]);
  const found = balance(book, { operations, members }, { have, goals, worth: worthIn(book) });
  if (found === 'impossible') return found;
  const ordered = found !== 'bound' && schedule(book, found, { have, goals, gate: () => [] });
  return ordered
    ? ordered.flatMap((entry) => ('step' in entry ? [entry.step] : []))
    : exhaust(book, [...makers], have, { item, count });
}
