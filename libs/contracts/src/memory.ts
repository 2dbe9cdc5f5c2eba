import { z } from 'zod';
import { defineRequest, nothing } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { principalSchema } from './principal.ts';

const service = 'memory';

/** How far stored text can be trusted, from least to most. */
export const TRUST_LEVELS = ['untrusted', 'vote-winner', 'operator'] as const;
export type Trust = (typeof TRUST_LEVELS)[number];

export const MEMORY_KINDS = ['note', 'place', 'container', 'event', 'skill'] as const;

/** The most blocks across that a remembered area may be. */
export const MAX_AREA_SIDE = 10_000;

export const writerSchema = z.object({
  worldId: z.string(),
  principal: principalSchema,
  trust: z.enum(TRUST_LEVELS),
  runId: z.uuid().optional().describe("A vote winner's run. Undoing it removes what it wrote."),
});
export type Writer = z.infer<typeof writerSchema>;

/** Who owns a record, and the lowest trust of all who have written its text. */
export const authorshipFields = { owner: principalSchema, trust: z.enum(TRUST_LEVELS) };
export type Authorship = z.infer<z.ZodObject<typeof authorshipFields>>;

export const editorField = {
  editor: principalSchema.nullable().describe('Who last changed its text. Null until somebody has.'),
};

const placeSchema = z.object({ x: z.number(), y: z.number(), z: z.number(), dimension: z.string() });
export type Place = z.infer<typeof placeSchema>;

// Texts may hold spans marked by `outside()`, where the writer used a tag. Search reads through the marks.
const contentSchema = z.object({
  kind: z.enum(MEMORY_KINDS),
  title: z.string(),
  body: z.string(),
  tags: z.array(z.string()),
  importance: z.number().int().min(1).max(5),
  place: placeSchema.nullable(),
});
export type MemoryContent = z.infer<typeof contentSchema>;

/** Named memories, saved scripts and the places that the bot has seen each have their own names. */
const shelf = z.enum(['named', 'script', 'place']);

export const memorySchema = contentSchema.extend({
  id: z.number(),
  ...authorshipFields,
  ...editorField,
  updatedAt: z.iso.datetime(),
  shelf: shelf.nullable().describe('Null for free text. The title of a named memory or script is its name.'),
  value: z.record(z.string(), z.unknown()).nullable().describe('What is kept under the name'),
});
export type Memory = z.infer<typeof memorySchema>;

const worldId = z.string();
/** A companion is shown only its player's records and public ones, and a viewer no companion's. With no reader, nothing is left out. */
export const readerField = { reader: principalSchema.optional() };
const write = { service, effect: 'write' } as const;
const read = { service, effect: 'read' } as const;

export const addMemory = defineRequest({
  ...write,
  name: 'add',
  input: z.object({ writer: writerSchema, content: contentSchema }),
  output: memorySchema,
});

export const changeMemory = defineRequest({
  ...write,
  name: 'change',
  input: z.object({
    writer: writerSchema,
    id: z.number(),
    changes: contentSchema.partial(),
    value: memorySchema.shape.value.optional().describe('Of a named place that moves'),
  }),
  output: memorySchema,
});

const which = z.union([z.object({ id: z.number() }), z.object({ shelf, name: z.string() })]);

export const getMemory = defineRequest({
  ...read,
  name: 'get',
  input: z.object({ worldId, ...readerField, which }),
  output: memorySchema,
});

export const deleteMemory = defineRequest({
  ...write,
  name: 'delete',
  input: z.object({ writer: writerSchema, which }),
  output: memorySchema,
});

export const shelveMemory = defineRequest({
  ...write,
  name: 'shelve',
  input: z.object({
    writer: writerSchema,
    shelf,
    content: contentSchema,
    value: z.record(z.string(), z.unknown()),
    onlyNew: z.boolean().default(false).describe('Fails with `conflict` if the name is in use'),
  }),
  output: z.object({ saved: memorySchema, replaced: memorySchema.nullable() }),
});

/** Deletes the memories and goals whose text a vote winner's run was the last to write. */
export const removeRunRecords = defineRequest({
  ...write,
  name: 'remove-run-records',
  input: z.object({ worldId, runId: z.uuid() }),
  output: z.object({ memories: z.number(), goals: z.number(), named: z.array(memorySchema.shape.value) }),
});

export const listNamedMemories = defineRequest({
  ...read,
  name: 'list-named',
  input: z.object({ worldId, ...readerField, ...pageQuery }),
  output: pageOf(memorySchema),
});

/** Stores what the world now shows of a named memory. It is skipped if the memory was saved again since `updatedAt`. */
export const refreshNamedMemory = defineRequest({
  ...write,
  name: 'refresh-named',
  input: memorySchema
    .pick({ id: true, updatedAt: true, place: true })
    .extend({ value: z.record(z.string(), z.unknown()) }),
  output: nothing,
});

export const searchMemories = defineRequest({
  ...read,
  name: 'search',
  input: z.object({
    worldId,
    ...readerField,
    query: z.string().default(''),
    kind: z.enum(MEMORY_KINDS).optional(),
    tags: z.array(z.string()).default([]),
    near: placeSchema.optional(),
    radius: z.number().optional(),
    limit: z.number().int().min(1).max(50),
  }),
  output: z.object({ memories: z.array(memorySchema) }),
});
