import { z } from 'zod';
import { idField } from '../recipes/ids.ts';

// Until 26.2 there are lists of `conditions` and `functions`, which name their kind in `condition` and `function`. From 26.3
// there is one `condition` and one `modifier`, which name it in `type` and may be the id of a file. Both read alike here.

/** The file is in no form that we know, so nothing is concluded from it. */
export class UnknownLoot extends Error {
  override readonly name = 'UnknownLoot';
}

export function unknownLoot(): never {
  throw new UnknownLoot();
}

export interface Condition {
  kind: string;
  /** Of a `reference`. */
  name?: string;
  chance?: unknown;
  predicate?: unknown;
  terms: Condition[];
}

export interface Modifier {
  kind: string;
  /** Of a `reference`. */
  name?: string;
  item?: string;
  count?: unknown;
  add?: boolean;
  conditions: Condition[];
  /** Of a `sequence`. */
  steps: Modifier[];
}

interface Guarded {
  conditions: Condition[];
  modifiers: Modifier[];
}

export interface Entry extends Guarded {
  kind: string;
  /** An item's or a table's id, or a table itself. */
  value: unknown;
  weight: number;
  children: Entry[];
}

export interface LootTable {
  pools: (Guarded & { rolls: unknown; entries: Entry[] })[];
  modifiers: Modifier[];
}

const oneOrMany = <Item>(item: () => z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess((given) => [given ?? []].flat(), z.array(z.lazy(item)));

/** A file of predicates or modifiers holds one, or a list. */
export const conditionList: z.ZodType<Condition[]> = oneOrMany(() => condition);
export const modifierList: z.ZodType<Modifier[]> = oneOrMany(() => modifier);

const condition: z.ZodType<Condition> = z.union([
  idField.transform((name) => ({ kind: 'reference', name, terms: [] })),
  z
    .object({
      condition: idField.optional(),
      type: z.unknown().optional(),
      name: idField.optional().catch(undefined),
      chance: z.unknown().optional(),
      unenchanted_chance: z.number().optional(),
      chances: z.array(z.number()).optional(),
      predicate: z.unknown().optional(),
      term: conditionList,
      terms: conditionList,
    })
    .transform(({ condition, type, name, chance, unenchanted_chance, chances, predicate, term, terms }) => ({
      kind: condition ?? idField.safeParse(type).data ?? '',
      name,
      chance: unenchanted_chance ?? chance ?? chances?.[0],
      predicate,
      terms: [...term, ...terms],
    })),
]);

const modifier: z.ZodType<Modifier> = z.union([
  idField.transform((name) => ({ kind: 'reference', name, conditions: [], steps: [] })),
  z
    .object({
      function: idField.optional(),
      type: z.unknown().optional(),
      name: idField.optional().catch(undefined),
      item: idField.optional().catch(undefined),
      count: z.unknown().optional(),
      add: z.boolean().optional(),
      condition: conditionList,
      conditions: conditionList,
      functions: modifierList,
    })
    .transform(({ function: old, type, condition, conditions, functions, ...rest }) => ({
      ...rest,
      kind: old ?? idField.safeParse(type).data ?? '',
      conditions: [...condition, ...conditions],
      steps: functions,
    })),
]);

/** A key that we do not know may be what decides the drop. Loaders' own keys and comments do not. */
function known<Shape extends z.ZodRawShape>(shape: Shape, idle: string[]): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const isKnown = (key: string): boolean =>
    Object.hasOwn(shape, key) || idle.includes(key) || /:|^_|^comment$/.test(key);
  return z
    .record(z.string(), z.unknown())
    .refine((fields) => Object.keys(fields).every(isKnown))
    .transform((fields): unknown => fields)
    .pipe(z.object(shape) as z.ZodType<z.output<z.ZodObject<Shape>>>);
}

const guards = { condition: conditionList, conditions: conditionList, modifier: modifierList, functions: modifierList };

const guarded = (fields: z.output<z.ZodObject<typeof guards>>): Guarded => ({
  conditions: [...fields.condition, ...fields.conditions],
  modifiers: [...fields.modifier, ...fields.functions],
});

const entry: z.ZodType<Entry> = known(
  {
    ...guards,
    type: idField,
    name: z.string().optional(),
    value: z.unknown().optional(),
    weight: z.number().default(1),
    children: oneOrMany(() => entry),
  },
  ['quality', 'expand', 'items', 'slot_source'],
).transform(({ type, name, value, weight, children, ...rest }) => ({
  ...guarded(rest),
  kind: type,
  value: value ?? name,
  weight,
  children,
}));

const pool = known({ ...guards, rolls: z.unknown(), entries: z.array(entry) }, ['bonus_rolls', 'name']).transform(
  ({ rolls, entries, ...rest }) => ({ ...guarded(rest), rolls, entries }),
);

export const lootTable: z.ZodType<LootTable> = known(
  { pools: z.array(pool).default([]), modifier: modifierList, functions: modifierList },
  ['type', 'random_sequence'],
).transform(({ pools, modifier, functions }) => ({ pools, modifiers: [...modifier, ...functions] }));

/** The mean of a number, or of a way to draw one. Throws UnknownLoot. */
export function meanOf(provider: unknown): number {
  if (typeof provider === 'number') return provider;
  const { type, min, max, n, p, value } = z.record(z.string(), z.unknown()).catch({}).parse(provider);
  const kind = idField.safeParse(type ?? 'uniform').data;
  if (kind === 'uniform' && min !== undefined) return (Math.max(meanOf(min), 0) + meanOf(max)) / 2;
  if (kind === 'binomial') return meanOf(n) * meanOf(p);
  if (kind === 'constant') return meanOf(value);
  return unknownLoot();
}
