import { expect, it } from 'vitest';
import { z } from 'zod';
import { parseInput } from './failure.ts';

it.each([
  [z.string(), undefined, 'is missing, expected text'],
  [z.number().int(), 1.5, 'expected a whole number'],
  [z.string().trim().min(1), ' ', 'must not be empty'],
  [z.string().max(2_000), 'x'.repeat(2_001), 'must have at most 2,000 characters'],
  [z.array(z.number()).max(1), [1, 2], 'must have at most 1 item'],
  [z.array(z.number()).length(3), [1], 'must have exactly 3 items'],
  [z.number().positive(), 0, 'must be more than 0'],
  [z.number().min(1), 0, 'must be at least 1'],
  [z.enum(['a', 'b']), 'c', 'expected one of a, b'],
  [z.uuid(), 'c', 'expected an id, which is a UUID'],
  [z.strictObject({}), { colour: 1 }, 'there is no field "colour"'],
  [z.union([z.string(), z.number()]), true, 'has none of the forms that are allowed'],
  [z.string().regex(/^a/, 'start with a'), 'b', 'start with a'],
])('says in plain words what is wrong with input %#', (schema, value, words) => {
  expect(() => parseInput(z.object({ field: schema }), { field: value })).toThrow(`field: ${words}. Correct this`);
});
