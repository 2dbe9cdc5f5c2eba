import { MEMORY_KINDS } from '@lodewright/contracts';
import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { memoryName, optionalPlaceFields, positionFields, recordId, wholePlace } from '../fields.ts';
import { MEMORY_TYPES } from '../memory-types/all.ts';
import { sidesOfArea } from '../memory-types/location.ts';
import { accountName, storedText, wording } from '../text-kinds.ts';

// Memory never asks the game, and these need the world's id, so they are composed behind the door.
const memory = { toolset: 'memory', service: 'agent-orchestrator' } as const;

type Types = typeof MEMORY_TYPES;

function fieldPerType<Side extends 'input' | 'shown'>(
  side: Side,
): { [Key in keyof Types]: z.ZodOptional<Types[Key][Side]> } {
  const fields = Object.entries(MEMORY_TYPES).map(([key, type]) => [key, z.optional(type[side])]);
  return Object.fromEntries(fields) as ReturnType<typeof fieldPerType<Side>>;
}

const namedMemory = z.object({ name: wording(), ...fieldPerType('shown'), savedBy: accountName(), savedAt: wording() });

export const memorise = defineTool({
  ...memory,
  name: 'memorise',
  description:
    `Saves a thing under a name: exactly one of ${Object.keys(MEMORY_TYPES).join(', ')}. get_memories lists it in later ` +
    'prompts in this world. A used name is replaced, and what was there is shown. For a fact in words, use remember.',
  effect: 'write',
  approval: ({ item, location }) => {
    if (item !== undefined) return { harm: "It stores a copy of an item in the world's data." };
    const area = sidesOfArea(location);
    return area ? { area } : 'harmless';
  },
  input: z
    .strictObject({ name: memoryName, ...fieldPerType('input') })
    .refine(
      (input) => Object.keys(input).filter((key) => key in MEMORY_TYPES).length === 1,
      `give exactly one of ${Object.keys(MEMORY_TYPES).join(', ')}`,
    ),
  output: z.object({ saved: namedMemory, replaced: namedMemory.nullable() }),
});

export const getMemories = defineTool({
  ...memory,
  name: 'get_memories',
  description:
    'Lists the places, entities and items that memorise saved, oldest first, 200 at a time. Entities are shown where ' +
    'they are now. For notes, or to search, use recall.',
  effect: 'read',
  input: z.strictObject({
    cursor: z
      .string()
      .regex(/^\d{1,18}$/)
      .optional()
      .describe('The `next` of the previous call'),
  }),
  output: z.object({ memories: z.array(namedMemory), next: wording().nullable() }),
});

export const forgetMemory = defineTool({
  ...memory,
  name: 'forget_memory',
  description: 'Deletes by its name what memorise saved, and shows what it was. For a note, use memory_update.',
  effect: 'write',
  approval: 'harmless',
  input: z.strictObject({ name: memoryName }),
  output: z.object({ forgotten: namedMemory }),
});

const kind = z.enum(MEMORY_KINDS);
const tags = z.array(storedText(z.string().trim().min(1).max(50))).max(20);
const title = storedText(z.string().trim().min(1).max(200));
const body = storedText(z.string().max(8_000));
const importance = z.number().int().min(1).max(5);
const corner = z.strictObject(positionFields);
const oneLine = z.object({ id: z.number(), line: wording() });

export const remember = defineTool({
  ...memory,
  name: 'remember',
  description:
    'Saves a fact in words as a note, which recall finds in later prompts by its words, tags and position. To give ' +
    'a place, entity or item a name, use memorise.',
  effect: 'write',
  approval: 'harmless',
  input: z
    .strictObject({
      title,
      body: body.default(''),
      kind: kind.default('note'),
      tags: tags.default([]),
      importance: importance.default(3).describe('1 to 5. An event of 4 or 5 is never pruned.'),
      ...optionalPlaceFields,
    })
    .check(wholePlace),
  output: oneLine,
});

export const recall = defineTool({
  ...memory,
  name: 'recall',
  description:
    'Searches notes, named memories and saved skills, in any language. Saves nothing. The best come first, by ' +
    'relevance, nearness, recency and importance. Each is one line that starts with its #id.',
  effect: 'read',
  input: z
    .strictObject({
      query: storedText(z.string().max(1_000)).optional().describe('A few words. Without it, everything matches.'),
      kind: kind.optional(),
      tags: tags.optional().describe('Only memories that have all of these'),
      ...optionalPlaceFields,
      radius: z
        .number()
        .positive()
        .max(60_000_000)
        .optional()
        .describe("Only within this many blocks of x, y, z, or else of the prompt's player"),
      limit: z.number().int().min(1).max(50).default(10),
      id: recordId.optional().describe('In place of a search, shows this one memory in full'),
    })
    .check(wholePlace),
  output: z.object({ lines: z.array(wording()) }),
});

export const memoryUpdate = defineTool({
  ...memory,
  name: 'memory_update',
  description:
    'Changes the given fields of a note or a named memory, whose title is its name, or deletes any memory by its id.',
  effect: 'write',
  approval: 'harmless',
  input: z
    .strictObject({
      id: recordId,
      ...z.object({ title, body, kind, tags, importance }).partial().shape,
      ...optionalPlaceFields,
      area: z.strictObject({ from: corner, to: corner }).optional().describe('New corners for a named area'),
      delete: z.boolean().optional(),
    })
    .check(wholePlace),
  output: oneLine.extend({ deleted: z.boolean() }),
});
