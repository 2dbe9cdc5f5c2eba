import type { Recipe } from '@lodewright/crafting';
import { z } from 'zod';
import { idField, idOrTagField, tagField } from './ids.ts';
import { isSpecialType, SINGLE_INPUT_KINDS } from './recipe-types.ts';

// Objects until 1.21.1, and strings from 1.21.2.
const choice = z.union([
  idOrTagField,
  z.object({ item: idField }).transform(({ item }) => item),
  z.object({ tag: tagField }).transform(({ tag }) => tag),
]);
const ingredient = z.union([choice.transform((one) => [one]), z.array(choice).min(1)]);
const optionalIngredient = z.union([ingredient, z.tuple([]).transform((): string[] => [])]).default([]);
const count = z.number().int().min(1).max(99).default(1);

const typed = z.looseObject({ type: idField });
// `item` until 1.20.4, then `id`. A bare id has its count beside it in old stonecutting recipes.
const output = z.union([
  z.object({ result: idField, count }).transform(({ result, count }) => ({ item: result, count })),
  z
    .object({ result: z.object({ id: idField, count }) })
    .transform(({ result }) => ({ item: result.id, count: result.count })),
  z.object({ result: z.object({ item: idField, count }) }).transform(({ result }) => result),
]);

const shaped = z.object({ pattern: z.array(z.string().max(3)).min(1).max(3), key: z.record(z.string(), ingredient) });
const shapeless = z.object({ ingredients: z.array(ingredient).min(1).max(9) });
const single = z.object({ ingredient });
const smithing = z.object({ template: optionalIngredient, base: ingredient, addition: optionalIngredient });
const transmute = z.object({ input: ingredient, material: ingredient });
const dye = z.object({ target: ingredient, dye: ingredient });
const imbue = z.object({ source: ingredient, material: ingredient });

type Layout = Omit<Recipe, 'id' | 'output'>;

/** A recipe file of any version from 1.16 to 26.1. Its cells may still hold `#tags`. */
export function parseRecipe(id: string, json: unknown): Recipe | 'special' | 'unknown type' | 'broken' {
  try {
    const { type } = typed.parse(json);
    if (isSpecialType(type)) return 'special';
    const layout = layoutOf(type, json);
    return layout ? { id, ...layout, output: output.parse(json) } : 'unknown type';
  } catch {
    return 'broken';
  }
}

/** The game refuses to turn an item into itself by transmuting. */
export const keepsItsInput = (json: unknown): boolean => /^crafting_(transmute|dye)$/.test(typed.parse(json).type);

function layoutOf(type: string, json: unknown): Layout | undefined {
  const kind = SINGLE_INPUT_KINDS.get(type);
  if (kind) return { kind, cells: [single.parse(json).ingredient] };
  switch (type) {
    case 'crafting_shaped':
      return trimmed(shaped.parse(json));
    case 'crafting_shapeless':
      return { kind: 'shapeless', cells: shapeless.parse(json).ingredients };
    case 'crafting_transmute':
      return { kind: 'shapeless', cells: Object.values(transmute.parse(json)) };
    case 'crafting_dye':
      return { kind: 'shapeless', cells: Object.values(dye.parse(json)) };
    case 'crafting_imbue':
      return trimmed({
        pattern: ['mmm', 'msm', 'mmm'],
        key: imbue.transform(({ source, material }) => ({ s: source, m: material })).parse(json),
      });
    case 'smithing':
    case 'smithing_transform': {
      const { template, base, addition } = smithing.parse(json);
      return { kind: 'smithing', cells: [template, base, addition] };
    }
    default:
      return undefined;
  }
}

/** The game drops a pattern's empty outer rows and columns, so one padded to 3x3 may still fit the 2x2 grid. */
function trimmed({ pattern, key }: z.output<typeof shaped>): Layout {
  const rows = pattern.slice(
    pattern.findIndex((row) => row.trim()),
    pattern.findLastIndex((row) => row.trim()) + 1,
  );
  const filled = rows.filter((row) => row.trim());
  if (filled.length === 0 || pattern.some((row) => row.length !== pattern[0]?.length)) throw new Error('No grid');
  const left = Math.min(...filled.map((row) => row.search(/\S/)));
  const right = Math.max(...filled.map((row) => row.trimEnd().length));
  const cells = rows.flatMap((row) => [...row.slice(left, right)]).map((symbol) => (symbol === ' ' ? [] : key[symbol]));
  if (!cells.every((cell) => cell !== undefined)) throw new Error('A symbol has no key');
  return { kind: 'shaped', width: right - left, height: rows.length, cells };
}
