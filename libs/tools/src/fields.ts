import { z } from 'zod';
import { storedText } from './text-kinds.ts';

/** The world's border. */
const coordinate = (): z.ZodNumber => z.number().min(-30_000_000).max(30_000_000);

export const positionFields = { x: coordinate(), y: coordinate(), z: coordinate() };

/** An id as callers give it. The handler always gets it with its namespace, in lower case. */
export const idArgument = (): z.ZodType<string, string> =>
  z
    .string()
    .max(200)
    .regex(/^([\w.-]+:)?[\w./-]+$/, 'expected an id such as "stone" or "minecraft:stone"')
    .transform((id) => (id.includes(':') ? id : `minecraft:${id}`).toLowerCase());

export const dimensionArgument = idArgument().optional().describe('Such as "the_nether"; the overworld by default');

export const OVERWORLD = 'minecraft:overworld';

export const isGameDimension = (id: string): boolean => /^minecraft:(overworld|the_nether|the_end)$/.test(id);

export const optionalPlaceFields = { ...z.object(positionFields).partial().shape, dimension: dimensionArgument };

export const wholePlace = z.refine<{ x?: number; y?: number; z?: number; dimension?: string }>(
  ({ x, y, z, dimension }) => [x, y, z].every((axis) => axis !== undefined) || (x ?? y ?? z ?? dimension) === undefined,
  'give all of x, y and z, or none of them and no dimension',
);

export const recordId = z.number().int().positive().max(2_147_483_647);

export const memoryName = storedText(
  z.string().regex(/^([a-z0-9_]{1,32}|<text\d{1,9}>)$/, 'a name is 1 to 32 of a-z, 0-9 and _, such as "steve_house"'),
).describe('1 to 32 of a-z, 0-9 and _, such as "steve_house"; or the tag that a name was shown as');
