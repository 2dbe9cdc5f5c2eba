import { type Counts, type JobOrder, splitSite } from '@lodewright/body';
import { Failure } from '@lodewright/contracts';
import { planWay, type RecipeBook, sourcesToLookFor } from '@lodewright/crafting';
import { nearbyOf, type Stock } from './crew-obtaining.ts';
import { type Crew, type Hand, isLoss } from './crew.ts';
import { excessOf, sumOf } from './sharing.ts';

const MAX_ROUNDS = 12;
const KINDS_NAMED = 20;

type Order = Extract<JobOrder, { kind: 'place_structure' }>['input'];

const inWords = (counts: Counts): string =>
  Object.entries(counts)
    .sort((a, b) => b[1] - a[1])
    .slice(0, KINDS_NAMED)
    .map(([item, count]) => `${count} ${item}`)
    .join(', ');

const materialsOf = ({ member }: Hand, order: Pick<Order, 'plan' | 'part'>): Promise<Counts> =>
  member.bot.connection.body.ask('materialsFor', order);

/** What neither their inventories nor their chests hold. Throws if some of it cannot be had, so that the site stays untouched. */
async function lackingFor(crew: Crew, book: RecipeBook, stock: Stock, order: Order): Promise<Counts> {
  const hands = await crew.muster(false);
  const have = sumOf([...hands.map((hand) => hand.have), ...(await stock(hands[0])).map(({ items }) => items)]);
  const lacking = excessOf(await materialsOf(hands[0], order), have);
  crew.first.work.job.lacking = Object.entries(lacking).map(([item, count]) => ({ id: `minecraft:${item}`, count }));
  for (const item of order.dryRun || order.skipLacking ? [] : Object.keys(lacking)) {
    const nearby = nearbyOf(await crew.muster(false, sourcesToLookFor(book, item)));
    const { problem } = planWay(book, { item, count: (have[item] ?? 0) + 1, have, nearby });
    if (!problem || problem.kind === 'search_bound') continue;
    const fix = 'Put them in a chest that they may use, or pass skipLacking.';
    throw new Failure(
      'unobtainable',
      `They lack ${inWords(lacking)}, and cannot get ${item}. ${problem.message} ${fix}`,
    );
  }
  return lacking;
}

/** Each builds a slice, with the materials that the others pass it or that it gets itself. Then one goes over the whole. */
export async function buildTogether(crew: Crew, book: RecipeBook, stock: Stock, order: Order): Promise<string> {
  const lacking = inWords(await lackingFor(crew, book, stock, order));
  if (order.dryRun)
    return `Nothing was built. ${lacking ? `They lack ${lacking}.` : 'Between them and their chests, they have all the materials.'}`;
  const hurt = new Set<unknown>();
  for (let round = 0, isShared = true; round < MAX_ROUNDS; round++) {
    const present = await crew.muster(false);
    const fit = present.filter(({ member }) => !hurt.has(member));
    const parts: Order['part'][] = isShared && fit.length > 1 ? splitSite(order.plan, fit.length) : [undefined];
    const axis = parts[0]?.axis ?? 'x';
    // In the order that they stand in, so that their ways do not cross.
    const hands = (fit.length > 0 ? fit : present).slice(0, parts.length).sort((a, b) => a.place[axis] - b.place[axis]);
    const shares = hands.map((hand, index) => ({ hand, input: { ...order, part: parts[index] } }));
    const needs = await Promise.all(
      shares.map(async ({ hand, input }) => [hand.member, await materialsOf(hand, input).catch(() => ({}))] as const),
    );
    await crew.distribute(new Map(needs));
    for (const member of crew.members) member.progress = { step: 'starting', done: 0, total: null };
    const outcomes = await Promise.all(
      shares.map(({ hand, input }) => hand.member.run({ kind: 'place_structure', input })),
    );

    const errors = outcomes.flatMap(({ error }) => error ?? []);
    outcomes.forEach(({ error }, index) => error?.code === 'low_health' && hurt.add(hands[index]?.member));
    const [error] = errors;
    if (parts[0] !== undefined) isShared = errors.some(isLoss);
    else if (!error) return outcomes[0]?.result?.summary ?? '';
    else if (!isLoss(error) || fit.length === 0) throw new Failure(error.code, error.message);
  }
  throw new Failure(
    'incomplete',
    `Bots died or left ${MAX_ROUNDS} times during the build. Make the site safe, and start it again.`,
  );
}
