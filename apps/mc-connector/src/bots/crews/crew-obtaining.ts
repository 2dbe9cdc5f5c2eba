import type { Counts, JobOrder } from '@lodewright/body';
import { Failure, type Place } from '@lodewright/contracts';
import { type Action, planWay, type RecipeBook, sourcesToLookFor } from '@lodewright/crafting';
import { type Crew, type Hand, isLoss } from './crew.ts';
import { errandsFor, inputsOf, sumOf } from './sharing.ts';

const MAX_ROUNDS = 60;

type Order = Extract<JobOrder, { kind: 'obtain' }>['input'];
type Make = Extract<Action, { action: 'make' }>;
export type Stock = (lead: Hand) => Promise<{ name: string; items: Counts }[]>;

/** The nearest that any of them sees. */
export function nearbyOf(hands: Hand[]): Counts {
  const sightings = hands.flatMap(({ nearby }) => Object.entries(nearby));
  return Object.fromEntries(sightings.sort((a, b) => b[1] - a[1]));
}

/** Plans over all their inventories. They gather side by side, and bring the first what it makes things of. */
export async function obtainTogether(
  crew: Crew,
  book: RecipeBook,
  stock: Stock,
  item: string,
  order: Order,
): Promise<string> {
  const { first } = crew;
  const { count } = order;
  const tried = new Map<string, number>();
  /** By kind, where one of them first stood with such a station in reach. */
  const seenFrom = new Map<string, Place>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const hands = await crew.muster(true, sourcesToLookFor(book, item));
    const [lead] = hands;
    const haves = hands.map(({ have }) => have);
    for (const { stations: kinds, place } of hands)
      for (const kind of kinds) if (!seenFrom.has(kind)) seenFrom.set(kind, place);
    const stations = [...seenFrom.keys()];
    const request = { item, count, have: sumOf(haves), stations, nearby: nearbyOf(hands), chests: await stock(lead) };
    const { actions, problem } = planWay(book, request);
    const key = JSON.stringify([haves, actions.length]);
    tried.set(key, (tried.get(key) ?? 0) + 1);
    // With no way, or no headway, the first tries alone, and so says what is in the way.
    const isStuck = problem !== undefined || (tried.get(key) ?? 0) > 2;

    const errands = isStuck ? undefined : errandsFor(actions, haves);
    if (errands?.size) {
      await Promise.all(
        [...errands].map(async ([index, errand]) =>
          hands[index]?.member.run({
            kind: 'obtain',
            input: { item: errand.item, count: errand.count + (haves[index]?.[errand.item] ?? 0) },
          }),
        ),
      );
      continue;
    }
    const end = isStuck ? -1 : actions.findIndex(({ action }) => action === 'gather');
    const steps = actions.slice(0, end < 0 ? undefined : end).filter((step): step is Make => step.action === 'make');
    const needs = { ...inputsOf(steps, stations), [item]: count };
    await crew.distribute(new Map([[first, needs]]));
    const left = steps.find(({ station }) => station && seenFrom.has(station) && !lead.stations.includes(station));
    const back = seenFrom.get(left?.station ?? '');
    if (back) await first.run({ kind: 'travel_to', input: back });
    const made = end < 0 ? undefined : steps.at(-1)?.output;
    const input = made ? { item: made.item, count: made.count + (lead.have[made.item] ?? 0) } : order;
    const { result, error } = await first.run({ kind: 'obtain', input });
    if (error && (!isLoss(error) || error.code === 'low_health')) throw new Failure(error.code, error.message);
    if (!error && !made) return result?.summary ?? '';
  }
  throw new Failure(
    'search_bound',
    `The crew planned ${MAX_ROUNDS} times and still lacks ${item}. Ask for less at a time.`,
  );
}
