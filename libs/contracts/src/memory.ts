import { z } from 'zod';
import { defineRequest } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { principalSchema } from './principal.ts';

const service = 'memory';

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });

const namedMemorySchema = z.object({
  name: z.string(),
  location: z.union([
    point.extend({ dimension: z.string() }),
    z.object({ from: point, to: point, dimension: z.string() }),
  ]),
  savedBy: principalSchema,
  trusted: z.boolean().describe("False when the writer had read players' text: then its words are players' text too"),
  savedAt: z.iso.datetime(),
});
export type NamedMemory = z.infer<typeof namedMemorySchema>;

export const saveNamedMemory = defineRequest({
  service,
  name: 'save-named',
  effect: 'write',
  input: namedMemorySchema.omit({ savedAt: true }).extend({ worldId: z.string() }),
  output: z.object({ saved: namedMemorySchema, replaced: namedMemorySchema.nullable() }),
});

export const listNamedMemories = defineRequest({
  service,
  name: 'list-named',
  effect: 'read',
  input: z.object({ worldId: z.string(), ...pageQuery }),
  output: pageOf(namedMemorySchema),
});
