import type { Condition } from '@lodewright/contracts';
import { z } from 'zod';
import { dimensionArgument, idArgument, positionFields } from './fields.ts';
import { playerArgument, storedText } from './text-kinds.ts';

const MAX_DEPTH = 4;
const MAX_TESTS = 32;

const player = playerArgument().optional().describe('The bot by default');
const place = { ...positionFields, dimension: dimensionArgument };
const tests = {
  has: z.strictObject({ item: idArgument(), count: z.number().int().min(1).max(100_000).default(1), player }),
  at: z.strictObject({ ...place, radius: z.number().positive().max(100_000).default(3), player }),
  block: z.strictObject({
    ...place,
    is: z
      .string()
      .max(200)
      .regex(/^#?[\w.:/-]+(\[[\w=, ]*\])?$/, 'expected a block such as "chest" or "oak_door[open=true]"'),
  }),
};

function conditionAt(depth: number): z.ZodType<Condition> {
  // Inner conditions are published as plain objects: spelt out at every depth, they would cost thousands of tokens.
  const inner =
    depth < MAX_DEPTH
      ? z.looseObject({}).pipe(conditionAt(depth + 1) as z.ZodType<Condition, Record<string, unknown>>)
      : z.never(`conditions nest at most ${MAX_DEPTH} deep`);
  const group = z.array(inner).min(1).max(MAX_TESTS).describe('Conditions of these same forms');
  return z
    .strictObject({ ...tests, all: group, any: group })
    .partial()
    .refine(
      (condition) => Object.keys(condition).length === 1,
      'a condition has exactly one of has, at, block, all and any',
    );
}

const testsIn = ({ all, any }: Condition): number => (all ?? any)?.reduce((sum, inner) => sum + testsIn(inner), 0) ?? 1;

export const doneWhenArgument = z
  .union(
    [
      storedText(
        z.string().trim().min(1).max(500).regex(/^[^{]/, 'send a condition as an object, not as JSON in a string'),
      ),
      conditionAt(1).refine(
        (condition) => testsIn(condition) <= MAX_TESTS,
        `a condition has at most ${MAX_TESTS} tests`,
      ),
    ],
    'expected plain words, or one of {has: {item, count, player?}}, {at: {x, y, z, radius}}, {block: {x, y, z, is}}, {all: [...]}, {any: [...]}',
  )
  .describe('A condition that is checked against the world before the goal can be done. Plain words are not checked.');
