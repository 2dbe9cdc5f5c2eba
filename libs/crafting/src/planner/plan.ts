import type { RecipeBook } from '../book/recipe-book.ts';
import type { Scheduled } from '../search/schedule.ts';
import { Tally } from '../search/tally.ts';
import { craftFromInventory } from './at-hand.ts';
import { gatherOf, withdrawals } from './fetching.ts';
import { withNeeds } from './needs.ts';
import type { Plan, PlanRequest } from '../plan-types.ts';
import { requestProblem, SEARCH_BOUND, unobtainable } from './problems.ts';
import { type Situation, situationOf } from './situation.ts';
import { Supply } from './supply.ts';

/** How to end up holding `count` of an item: from the inventory if that can be done, else after gathering. */
export function plan(book: RecipeBook, request: PlanRequest): Plan {
  const situation = situationOf(book, request);
  const nothing = { craftable: false, gather: [], needs: [], steps: [] };
  const refusal = requestProblem(situation);
  if (refusal) return { ...nothing, problem: refusal };

  const atHand = craftFromInventory(situation);
  if (Array.isArray(atHand)) return { craftable: true, gather: [], ...withNeeds(situation, [], atHand) };

  const entries = ingredients({ ...situation, chests: [] });
  if (!entries) return { ...nothing, problem: SEARCH_BOUND };
  const gather = entries.flatMap((entry) =>
    'fetch' in entry && entry.fetch.kind === 'gather'
      ? [gatherOf(situation, entry.fetch.item, entry.count, entry.fetch.source)]
      : [],
  );
  const steps = entries.flatMap((entry) => ('step' in entry ? [entry.step] : []));
  const withChests = (situation.chests.length > 0 && ingredients(situation)) || entries;
  const fromChests = withChests.flatMap((entry) =>
    'fetch' in entry && entry.fetch.kind === 'take' ? withdrawals(situation, entry.fetch.item, entry.count) : [],
  );
  const stillMissing = withChests.some(
    (entry) => 'fetch' in entry && entry.fetch.kind === 'gather' && !entry.fetch.source,
  );
  const problem =
    atHand === 'bound' && gather.length > 0 ? SEARCH_BOUND : stillMissing && unobtainable(situation, gather);
  return {
    craftable: gather.length === 0,
    gather,
    ...withNeeds(situation, gather, steps),
    ...(fromChests.length > 0 && { fromChests }),
    ...(problem && { problem }),
  };
}

function ingredients(situation: Situation): Scheduled[] | undefined {
  const supply = new Supply(situation, { withFuel: false });
  const goals = new Tally([[situation.item, situation.count]]);
  return supply.solve(goals, true)?.order(() => []) ?? supply.solve(goals, false)?.order(() => []);
}
