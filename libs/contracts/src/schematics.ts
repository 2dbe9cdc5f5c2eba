import { z } from 'zod';
import { defineRequest, nothing } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';

// The schematics folder, which a server's connector keeps.
const service = 'mc-connector';

const named = z.object({ name: z.string() });
const point = z.object({ x: z.number(), y: z.number(), z: z.number() });

const fileSchema = z.object({
  name: z.string().describe('Whoever made the file may have chosen it'),
  bytes: z.number(),
  modifiedAt: z.iso.datetime(),
});
export type SchematicFile = z.infer<typeof fileSchema>;

export const schematicSchema = fileSchema.extend({
  format: z.string(),
  size: point,
  blocks: z.number().describe('Without air'),
  entities: z.number(),
  materials: z.array(z.object({ block: z.string(), count: z.number() })).describe('The 1,000 commonest'),
  leftOut: z
    .array(z.object({ what: z.string(), why: z.string(), count: z.number(), position: point }))
    .describe("What would not arrive on this server, counted from the file's lowest corner"),
});
export type SchematicDetails = z.infer<typeof schematicSchema>;

export const schematicQuerySchema = z.strictObject({
  search: z.string().max(200).optional().describe('Words of the name'),
  ...pageQuery,
});

export const uploadQuerySchema = z.strictObject({
  overwrite: z.stringbool().default(false).describe('Replaces a file of that name'),
});

export const listSchematicFiles = defineRequest({
  service,
  name: 'list-schematics',
  effect: 'read',
  input: schematicQuerySchema,
  output: pageOf(fileSchema),
});

const slow = { service, timeoutMs: 45_000 } as const;

export const describeSchematic = defineRequest({
  ...slow,
  name: 'describe-schematic',
  effect: 'read',
  input: named,
  output: schematicSchema,
});

export const drawSchematic = defineRequest({
  ...slow,
  name: 'draw-schematic',
  effect: 'read',
  input: named,
  output: z.object({ png: z.string() }),
});

/** Keeps a file that was sent ahead under `id`, if it is a schematic. */
export const storeSchematic = defineRequest({
  ...slow,
  name: 'store-schematic',
  effect: 'write',
  input: named.extend({ id: z.uuid(), overwrite: z.boolean() }),
  output: fileSchema,
});

export const readSchematicPart = defineRequest({
  service,
  name: 'read-schematic-part',
  effect: 'read',
  input: named.extend({ index: z.number().int().min(0) }),
  output: z.object({ base64: z.string(), file: fileSchema }),
});

export const deleteSchematic = defineRequest({
  service,
  name: 'delete-schematic',
  effect: 'write',
  input: named,
  output: nothing,
});
