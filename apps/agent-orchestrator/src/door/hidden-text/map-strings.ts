import { type InputKind, kindOf, type OutputKind } from '@lodewright/tools';
import type { z } from 'zod';

/** `kind` is undefined for a string, or an object's key, that the schema says nothing about. */
type Visitor = (text: string, kind: OutputKind | InputKind | undefined) => string;

/** Rewrites every string of a JSON value, keys included. */
export function mapAllStrings(value: unknown, visit: (text: string) => string): unknown {
  if (typeof value === 'string') return visit(value);
  if (Array.isArray(value)) return value.map((item) => mapAllStrings(item, visit));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [visit(key), mapAllStrings(inner, visit)]));
}

/**
 * Rewrites the strings of a value that has passed `schema`. Enums, literals and declared keys are ours, and are left
 * alone. Under a type of schema that is not known here, every string counts as undeclared.
 */
export function mapStrings(schema: z.core.$ZodType, value: unknown, visit: Visitor): unknown {
  if (value === null || value === undefined) return value;
  const kind = kindOf(schema);
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'enum':
    case 'literal':
      return value;
    case 'optional':
    case 'nullable':
    case 'default':
      return mapStrings(def.innerType, value, visit);
    case 'pipe':
      return mapStrings(def.out, value, visit);
    case 'array':
      return (value as unknown[]).map((item) => mapStrings(def.element, item, visit));
    case 'object':
      return Object.fromEntries(
        Object.entries(value).map(([key, inner]) => {
          const field = Object.hasOwn(def.shape, key) ? def.shape[key] : undefined;
          if (field) return [key, mapStrings(field, inner, visit)];
          return [visit(key, undefined), mapAllStrings(inner, (text) => visit(text, undefined))];
        }),
      );
    case 'record':
      return Object.fromEntries(
        Object.entries(value).map(([key, inner]) => [
          mapStrings(def.keyType, key, visit) as string,
          mapStrings(def.valueType, inner, visit),
        ]),
      );
    case 'union': {
      const option = def.options.find((candidate) => (candidate as z.ZodType).safeParse(value).success);
      if (option) return mapStrings(option, value, visit);
    }
  }
  return mapAllStrings(value, (text) => visit(text, kind));
}
