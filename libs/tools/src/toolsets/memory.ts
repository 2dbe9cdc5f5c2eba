import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { dimensionArgument, positionFields } from '../fields.ts';
import { accountName, knownId, wording } from '../text-kinds.ts';

const toolset = 'memory';
// Memory never asks the game, and these need the world's id, so they are composed behind the door.
const service = 'agent-orchestrator';

const corner = z.strictObject(positionFields);
const point = z.object({ x: z.number(), y: z.number(), z: z.number() });

const namedMemory = z.object({
  name: wording(),
  location: z.union([
    point.extend({ dimension: knownId() }),
    z.object({ from: point, to: point, dimension: knownId() }),
  ]),
  savedBy: accountName(),
  savedAt: wording(),
});

export const memorise = defineTool({
  name: 'memorise',
  description:
    'Saves a place under a name, for all later prompts in this world. Saving under a used name replaces it, and ' +
    'shows what was there.',
  toolset,
  service,
  effect: 'write',
  input: z.strictObject({
    name: z
      .string()
      .regex(/^[a-z0-9_]{1,32}$/, 'a name is 1 to 32 of a-z, 0-9 and _, such as "steve_house"')
      .describe('1 to 32 of a-z, 0-9 and _, such as "steve_house"'),
    location: z
      .union(
        [
          z.strictObject({ ...positionFields, dimension: dimensionArgument }),
          z.strictObject({ from: corner, to: corner, dimension: dimensionArgument }),
        ],
        'expected a position {x, y, z} or an area {from: {x, y, z}, to: {x, y, z}}, inside the world',
      )
      .describe('A position, or the area between two corners'),
  }),
  output: z.object({ saved: namedMemory, replaced: namedMemory.nullable() }),
});

export const getMemories = defineTool({
  name: 'get_memories',
  description: 'Lists the places that were saved in this world, oldest first, 200 at a time.',
  toolset,
  service,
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
