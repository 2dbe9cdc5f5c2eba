import { z } from 'zod';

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
