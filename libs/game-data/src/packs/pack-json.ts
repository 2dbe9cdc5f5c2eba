import { decodeText } from '@lodewright/config';
import type { z } from 'zod';

/** Undefined if the file is missing, is not JSON or has another shape: one broken file must not spoil a pack. */
export function parsePackJson<Schema extends z.ZodType>(
  file: Buffer | undefined,
  schema: Schema,
): z.output<Schema> | undefined {
  try {
    return file && schema.parse(JSON.parse(decodeText(file)));
  } catch {
    return undefined;
  }
}
