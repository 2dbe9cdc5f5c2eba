import { normaliseId } from '@lodewright/minecraft';
import { z } from 'zod';

/** An id as the book spells it, without `minecraft:`. Undefined for what is no id. */
export const bookId = (text: string): string | undefined => normaliseId(text)?.replace(/^minecraft:/, '');

export const idField = z.string().transform(bookId).pipe(z.string());
export const tagField = idField.transform((id) => `#${id}`);
export const idOrTagField = z.union([
  idField,
  z
    .string()
    .startsWith('#')
    .transform((tag) => tag.slice(1))
    .pipe(tagField),
]);
