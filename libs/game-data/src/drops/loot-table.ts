import type { Drop } from '@lodewright/crafting';
import { z } from 'zod';
import { bookId } from '../recipes/ids.ts';

const MAX_TABLE_DEPTH = 4;
const MAX_VISITED_ENTRIES = 5000;

/** A number, or a way to draw one. This gives its mean. */
const mean = z
  .union([
    z.number(),
    z.object({ min: z.number(), max: z.number() }).transform(({ min, max }) => (Math.max(min, 0) + max) / 2),
    z.object({ n: z.number(), p: z.number() }).transform(({ n, p }) => n * p),
    z.object({ value: z.number() }).transform(({ value }) => value),
  ])
  .catch(1);

const condition = z.object({
  condition: z.string(),
  chance: mean.optional(),
  unenchanted_chance: z.number().optional(),
  chances: z.array(z.number()).optional(),
  predicate: z.unknown().optional(),
  get term() {
    return condition.optional();
  },
  get terms() {
    return z.array(condition).optional();
  },
});
const conditions = z.array(condition).default([]);
const functions = z
  .array(z.object({ function: z.string(), count: mean.optional(), add: z.boolean().optional(), conditions }))
  .default([]);

const entry = z.object({
  type: z.string(),
  name: z.string().optional(),
  value: z.unknown().optional(),
  weight: z.number().default(1),
  conditions,
  functions,
  get children() {
    return z.array(entry).optional();
  },
});

export const lootTable = z.object({
  pools: z.array(z.object({ rolls: mean, entries: z.array(entry), conditions, functions })).default([]),
});

export type LootTable = z.output<typeof lootTable>;
type Entry = z.output<typeof entry>;
type Condition = z.output<typeof condition>;
type Tool = Drop['only'];

/** What a table gives to a player with a plain tool, and what more it gives to shears or Silk Touch. */
export function dropsOf(table: LootTable, tableNamed: (id: string) => LootTable | undefined): Drop[] {
  const drops = new Map<string, Drop>();
  for (const only of [undefined, 'shears', 'silk_touch'] as const) {
    for (const [item, count] of meanYield(table, only, tableNamed)) {
      if (count > 0 && !drops.has(item))
        drops.set(item, { item, count: Number(count.toPrecision(3)), ...(only && { only }) });
    }
  }
  return [...drops.values()];
}

function meanYield(
  root: LootTable,
  tool: Tool,
  tableNamed: (id: string) => LootTable | undefined,
): Map<string, number> {
  const totals = new Map<string, number>();
  let visits = 0;

  const addTable = (table: LootTable | undefined, share: number, depth: number): void => {
    for (const pool of (depth <= MAX_TABLE_DEPTH && table?.pools) || []) {
      const rolls = share * pool.rolls * chanceOfAll(pool.conditions, tool) * countOf(pool.functions);
      const open = pool.entries.filter(({ conditions }) => chanceOfAll(conditions, tool) > 0);
      const weights = open.reduce((sum, { weight }) => sum + weight, 0);
      for (const one of open) addEntry(one, (rolls * one.weight) / weights, depth);
    }
  };

  const addEntry = (
    { type, name, value, conditions, functions, children = [] }: Entry,
    share: number,
    depth: number,
  ): void => {
    let left = share * chanceOfAll(conditions, tool) * countOf(functions);
    if (!(left > 0) || ++visits > MAX_VISITED_ENTRIES) return;
    const [kind, id] = [bookId(type), bookId(typeof value === 'string' ? value : (name ?? ''))];
    if (kind === 'item' && id) totals.set(id, (totals.get(id) ?? 0) + left);
    if (kind === 'loot_table') addTable(id ? tableNamed(id) : lootTable.safeParse(value).data, left, depth + 1);
    for (const child of children) {
      addEntry(child, left, depth);
      if (kind === 'alternatives') left *= 1 - chanceOfAll(child.conditions, tool);
    }
  };

  addTable(root, 1, 0);
  return totals;
}

/** A count under a condition, such as that of a double slab, is the exception. */
function countOf(changes: Entry['functions']): number {
  return changes
    .filter((change) => bookId(change.function) === 'set_count' && change.conditions.length === 0)
    .reduce((total, { count = 1, add }) => (add ? total + count : count), 1);
}

function chanceOfAll(all: Condition[], tool: Tool): number {
  return all.reduce((product, one) => product * chanceOf(one, tool), 1);
}

function chanceOf(
  { condition, chance, unenchanted_chance, chances, predicate, term, terms = [] }: Condition,
  tool: Tool,
): number {
  const asks = (words: RegExp): boolean => words.test(JSON.stringify(predicate ?? {}));
  switch (bookId(condition)) {
    case 'inverted':
      return term ? 1 - chanceOf(term, tool) : 0;
    case 'all_of':
      return chanceOfAll(terms, tool);
    case 'any_of':
    case 'alternative':
      return Math.max(0, ...terms.map((one) => chanceOf(one, tool)));
    case 'match_tool':
      return Number(asks(/silk_touch/) ? tool === 'silk_touch' : !asks(/shear/) || tool === 'shears');
    case 'forge:can_tool_perform_action':
    case 'neoforge:can_item_perform_ability':
      return Number(tool === 'shears');
    case 'entity_properties':
      // Any breaker will do, and so will a slime of some size. A mob on fire or one killed by a skeleton is the exception.
      return Number(asks(/^\{\}$|"size"/));
    case 'damage_source_properties':
      return 0;
    default:
      return unenchanted_chance ?? chance ?? chances?.[0] ?? 1;
  }
}
