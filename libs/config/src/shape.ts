import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { settingsSchema } from './schema.ts';

/** A setting or a section as JSON Schema, which is easier to walk than Zod's own objects. */
export type Shape = z.core.JSONSchema.BaseSchema;

export const settingsShape: Shape = z.toJSONSchema(settingsSchema, { io: 'input' });

const asShape = (value: unknown): Shape | undefined => (typeof value === 'object' ? (value as Shape) : undefined);

export function childShape(section: Shape, key: string): Shape | undefined {
  if (!section.properties) return asShape(section.additionalProperties);
  return Object.hasOwn(section.properties, key) ? asShape(section.properties[key]) : undefined;
}

/** Only a list of sections has one. Any other list's items are read as text. */
export function itemShape({ items }: Shape): Shape | undefined {
  const shape = asShape(items);
  return shape?.properties && shape;
}

export function accepts(shape: Shape, type: string): boolean {
  return [shape.type].flat().some((own) => own === type) || (shape.anyOf ?? []).some((option) => accepts(option, type));
}

function pathsTo(key: string, shape: Shape, prefix: string[]): string[][] {
  const keys = shape.properties ? Object.keys(shape.properties) : shape.type === 'object' ? ['ID'] : [];
  return keys.flatMap((name) => {
    const child = childShape(shape, name);
    if (name === key) return [[...prefix, name]];
    return child ? pathsTo(key, child, [...prefix, name]) : [];
  });
}

/** The full path of the valid key that an unknown one most likely means: one in another section, or a near spelling. Null if none is near. */
export function nearestKey(section: Shape, path: string[], key: string): string[] | null {
  const plain = key
    .slice(0, 100)
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[_ ]/g, '-')
    .toLowerCase();
  const siblings = Object.keys(section.properties ?? {});
  const elsewhere = siblings.includes(plain) ? [] : pathsTo(plain, settingsShape, []);
  if (elsewhere.length <= 2 && elsewhere[0]) return elsewhere[0];
  if (siblings.length === 0) return null;
  const spelling = closest(plain, siblings);
  const allowed = Math.max(Math.min(2, plain.length / 2), plain.length / 3);
  return distance(plain, spelling) <= allowed ? [...path, spelling] : null;
}

/** Reads a value from its text, as the type that the setting has. So a password of `007` stays those three digits. */
export function readScalar(text: string, shape: Shape): unknown {
  const lower = text.trim().toLowerCase();
  if (accepts(shape, 'boolean')) {
    if (['true', 'yes', 'on'].includes(lower)) return true;
    if (['false', 'no', 'off'].includes(lower)) return false;
  }
  if ((accepts(shape, 'integer') || accepts(shape, 'number')) && /^[-+]?\d[\d_]*(\.\d+)?(e\d+)?$/.test(lower)) {
    return Number(lower.replaceAll('_', ''));
  }
  const words = [shape, ...(shape.anyOf ?? [])].flatMap((option) => option.enum ?? option.const ?? []);
  if (words.includes(lower)) return lower;
  if (!accepts(shape, 'array')) return text;
  return text
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
}
