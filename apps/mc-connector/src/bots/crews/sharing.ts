import type { Counts } from '@lodewright/body';
import type { Action } from '@lodewright/crafting';

/** From this amount on, it is worth a bot's while to make a tool of its own and join in. */
const WORTH_A_TOOL = 16;
/** Nobody is sent for less than this of one item, unless it is all there is. */
const LEAST_SHARE = 3;

export interface Transfer {
  from: number;
  to: number;
  items: Counts;
}

export function sumOf(all: Counts[]): Counts {
  const sum: Counts = {};
  for (const [item, count] of all.flatMap((counts) => Object.entries(counts))) sum[item] = (sum[item] ?? 0) + count;
  return sum;
}

export const excessOf = (more: Counts, less: Counts): Counts =>
  Object.fromEntries(
    Object.entries(more).flatMap(([item, count]) =>
      count > (less[item] ?? 0) ? [[item, count - (less[item] ?? 0)]] : [],
    ),
  );

/** Who gives what to whom, so that each has as much of their needs as there is. Nobody gives what they need themselves. */
export function transfersFor(haves: Counts[], needs: Counts[]): Transfer[] {
  const spares = haves.map((have, index) => excessOf(have, needs[index] ?? {}));
  return needs.flatMap((need, to) => {
    const short = excessOf(need, haves[to] ?? {});
    return spares.flatMap((spare, from) => {
      const items: Counts = {};
      for (const [item, wanted] of Object.entries(short)) {
        const count = Math.min(wanted, spare[item] ?? 0);
        if (count > 0) [items[item], short[item], spare[item]] = [count, wanted - count, (spare[item] ?? 0) - count];
      }
      return Object.keys(items).length > 0 ? [{ from, to, items }] : [];
    });
  });
}

/** What must be in one inventory before these steps, for them all to be made there. */
export function inputsOf(steps: Extract<Action, { action: 'make' }>[], stationsInReach: string[]): Counts {
  const [needed, made]: [Counts, Counts] = [{}, {}];
  for (const { inputs, fuel, output, station } of steps) {
    for (const [item, count] of Object.entries(sumOf([inputs, fuel ? { [fuel.item]: fuel.count } : {}]))) {
      const own = Math.min(count, made[item] ?? 0);
      made[item] = (made[item] ?? 0) - own;
      if (count > own) needed[item] = (needed[item] ?? 0) + count - own;
    }
    if (station && !stationsInReach.includes(station) && !made[station]) needed[station] ??= 1;
    made[output.item] = (made[output.item] ?? 0) + output.count;
  }
  return needed;
}

/** What each bot gathers next, of the gathering that somebody has the tool for. A bot that has nothing to do is left out. */
export function errandsFor(actions: Action[], haves: Counts[]): Map<number, { item: string; count: number }> {
  const errands = new Map<number, { item: string; count: number }>();
  const open = actions.flatMap((action) => {
    if (action.action !== 'gather') return [];
    const equipped = haves.flatMap((have, index) =>
      !action.tools || action.tools.some((tool) => have[tool]) ? index : [],
    );
    const able = action.count >= WORTH_A_TOOL ? [...new Set([...equipped, ...haves.keys()])] : equipped;
    return equipped.length > 0 ? [{ item: action.item, count: action.count, able, crew: [] as number[] }] : [];
  });
  const free = new Set(haves.keys());
  // First one bot for each item, the largest amounts first, and then the rest where there is most to do.
  for (let isPlaced = true; isPlaced && free.size > 0;) {
    const load = ({ count, crew }: (typeof open)[number]): number =>
      crew.length === 0 ? 1e6 + count : count / crew.length;
    const next = open
      .filter(
        ({ count, crew, able }) =>
          able.some((bot) => free.has(bot)) && (crew.length === 0 || count / (crew.length + 1) >= LEAST_SHARE),
      )
      .sort((a, b) => load(b) - load(a))[0];
    const bot = next?.able.find((each) => free.has(each));
    isPlaced = bot !== undefined && free.delete(bot);
    if (bot !== undefined) next?.crew.push(bot);
  }
  for (const { item, count, crew } of open)
    crew.forEach((bot, place) =>
      errands.set(bot, { item, count: Math.floor((count + crew.length - 1 - place) / crew.length) }),
    );
  return errands;
}
