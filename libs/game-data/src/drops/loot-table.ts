import type { Drop } from '@lodewright/crafting';
import { bookId } from '../recipes/ids.ts';
import {
  type Condition,
  type Entry,
  type LootTable,
  lootTable,
  meanOf,
  type Modifier,
  unknownLoot,
} from './loot-format.ts';

const MAX_TABLE_DEPTH = 4;
/** Over entries, conditions and modifiers, however their files refer to one another. */
const MAX_VISITS = 5000;
const MAX_REFERENCE_DEPTH = 16;

/** These hold when a player takes a block that is ready, or kills a mob. */
const USUALLY_TRUE = /^(?:survives_explosion|killed_by_player|block_state_property|match_block|location_check)$/;
const BY_CHANCE = /^(?:random_chance|random_chance_with_looting|random_chance_with_enchanted_bonus|table_bonus)$/;
/** The rest of what is known give no item of their own, or only what the block held. */
const ENTRY_KINDS = /^(?:item|loot_table|alternatives|group|sequence|empty|dynamic|slots)$/;

/** The game's own, for a mod that is read without the game's jar. */
const TOOL_PREDICATES = new Map<string, Condition[]>([
  ['tool/can_silk_touch', [{ kind: 'match_tool', predicate: 'silk_touch', terms: [] }]],
  ['tool/can_shear', [{ kind: 'match_tool', predicate: 'shears', terms: [] }]],
]);

/** The files that a table may name. */
export interface LootFiles {
  table(id: string): LootTable | undefined;
  predicate(id: string): Condition[] | undefined;
  modifier(id: string): Modifier[] | undefined;
}

interface Stack {
  count: number;
  /** Set if a modifier has made it another item. */
  item?: string;
}

/** What a table gives to a player with a plain tool, and what more it gives to shears or Silk Touch. Throws UnknownLoot. */
export function dropsOf(table: LootTable, files: LootFiles): Drop[] {
  const drops = new Map<string, Drop>();
  for (const only of [undefined, 'shears', 'silk_touch'] as const) {
    for (const [item, count] of new MeanYield(only, files).of(table)) {
      if (count > 0 && !drops.has(item))
        drops.set(item, { item, count: Number(count.toPrecision(3)), ...(only && { only }) });
    }
  }
  return [...drops.values()];
}

/** The mean count of each item that one tool gets. */
class MeanYield {
  private readonly totals = new Map<string, number>();
  private visits = 0;

  constructor(
    private readonly tool: Drop['only'],
    private readonly files: LootFiles,
  ) {}

  of(table: LootTable): Map<string, number> {
    this.addTable(table, 1, [], 0);
    return this.totals;
  }

  /** `outer` are the modifiers of all that encloses it, which apply after its own. */
  private addTable({ pools, modifiers }: LootTable, share: number, outer: Modifier[], depth: number): void {
    if (depth > MAX_TABLE_DEPTH) unknownLoot();
    for (const pool of pools) {
      const chance = share * this.chanceOfAll(pool.conditions);
      if (chance === 0) continue;
      const open = pool.entries.filter(({ conditions }) => this.chanceOfAll(conditions) > 0);
      const perWeight = (chance * meanOf(pool.rolls)) / open.reduce((sum, { weight }) => sum + weight, 0);
      for (const one of open)
        this.addEntry(one, perWeight * one.weight, [...pool.modifiers, ...modifiers, ...outer], depth);
    }
  }

  private addEntry(entry: Entry, share: number, outer: Modifier[], depth: number): void {
    const { kind, value, children } = entry;
    let left = share * this.chanceOfAll(entry.conditions);
    if (!(left > 0)) return;
    this.visit();
    if (!ENTRY_KINDS.test(kind)) unknownLoot();
    const modifiers = [...entry.modifiers, ...outer];
    const id = typeof value === 'string' ? bookId(value) : undefined;
    if (kind === 'item') {
      const { item = id, count } = this.modified({ count: 1 }, modifiers);
      if (!item) return unknownLoot();
      this.totals.set(item, (this.totals.get(item) ?? 0) + left * count);
    }
    if (kind === 'loot_table') {
      // Only the tables of blocks and mobs are read, so one such as a guardian's rare fish is left out.
      const table = id ? this.files.table(id) : (lootTable.safeParse(value).data ?? unknownLoot());
      if (table) this.addTable(table, left, modifiers, depth + 1);
    }
    for (const child of children) {
      this.addEntry(child, left, modifiers, depth);
      if (kind === 'alternatives') left *= 1 - this.chanceOfAll(child.conditions);
    }
  }

  /** A modifier under a condition, such as the count of a double slab, is the exception. */
  private modified(start: Stack, modifiers: Modifier[], depth = 0): Stack {
    return modifiers.reduce((stack, { kind, name = '', item, count, add, conditions, steps }) => {
      this.visit(depth);
      if (conditions.length > 0) return stack;
      if (kind === 'set_count') return { ...stack, count: meanOf(count) + (add ? stack.count : 0) };
      if (kind === 'set_item') return { ...stack, item };
      if (kind === 'discard') return { ...stack, count: 0 };
      if (kind === 'reference') return this.modified(stack, this.files.modifier(name) ?? unknownLoot(), depth + 1);
      return kind === '' ? unknownLoot() : this.modified(stack, steps, depth + 1);
    }, start);
  }

  private chanceOfAll(all: Condition[], depth = 0): number {
    return all.reduce((product, one) => product && product * this.chanceOf(one, depth), 1);
  }

  private chanceOf({ kind, name = '', chance, predicate, terms }: Condition, depth: number): number {
    this.visit(depth);
    const { tool } = this;
    const asks = (words: RegExp): boolean => words.test(JSON.stringify(predicate ?? {}));
    switch (kind) {
      case 'reference':
        return this.chanceOfAll(this.files.predicate(name) ?? TOOL_PREDICATES.get(name) ?? unknownLoot(), depth + 1);
      case 'inverted':
        return 1 - this.chanceOfAll(terms, depth + 1);
      case 'all_of':
        return this.chanceOfAll(terms, depth + 1);
      case 'any_of':
      case 'alternative':
        return Math.max(0, ...terms.map((one) => this.chanceOf(one, depth + 1)));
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
        return USUALLY_TRUE.test(kind) ? 1 : BY_CHANCE.test(kind) ? meanOf(chance) : unknownLoot();
    }
  }

  private visit(depth = 0): void {
    if (++this.visits > MAX_VISITS || depth > MAX_REFERENCE_DEPTH) unknownLoot();
  }
}
