import { outside, splitOutside, withoutMarks } from '@lodewright/contracts';
import type { z } from 'zod';
import { mapAllStrings, mapStrings } from './map-strings.ts';

const TAG = /<text(\d{1,9})>/g;

const LOOKS: Record<string, RegExp> = {
  id: /^[a-z0-9_.-]{1,64}:[a-z0-9_./-]{1,128}$/,
  uuid: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/,
  account: /^\.?\w{1,16}$/,
};

export const tagFor = (number: number): string => `<text${number}>`;

export function markUnless(kind: string | undefined, text: string): string {
  if (kind === 'wording' || kind === 'callers-own' || text === '' || LOOKS[kind ?? '']?.test(text)) return text;
  return outside(splitOutside(text).reduce((whole, part) => whole + part.text, ''));
}

/** Marks every string of a tool's output that the schema does not vouch for. */
export function markOutput(schema: z.ZodType, output: unknown): unknown {
  return mapStrings(schema, output, (text, kind) => markUnless(kind, text));
}

/** The distinct marked texts in a value, in the order that they first appear. */
export function markedTexts(value: unknown): string[] {
  const texts = new Set<string>();
  mapAllStrings(value, (wording) => {
    for (const part of splitOutside(wording)) if (part.outside && part.text !== '') texts.add(part.text);
    return wording;
  });
  return [...texts];
}

export function replaceMarked<Value>(value: Value, replace: (text: string) => string): Value {
  return mapAllStrings(value, (wording) =>
    splitOutside(wording).reduce((all, part) => all + (part.outside && part.text ? replace(part.text) : part.text), ''),
  ) as Value;
}

export function tagNumbersIn(text: string): number[] {
  return [...new Set([...text.matchAll(TAG)].map((match) => Number(match[1])))];
}

/** Puts each tag's text back, marked so that it is shown plainly. One pass, so a tag inside a text stays as it is. */
export function expandTags(text: string, texts: Record<string, string>): string {
  return withoutMarks(text).replace(TAG, (tag) => (texts[tag] === undefined ? tag : outside(texts[tag])));
}
