import { PLACE_STATES } from '@lodewright/contracts';
import { z } from 'zod';
import { botField, point } from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { dimensionArgument, positionFields, recordId } from '../fields.ts';
import { knownId, wording } from '../text-kinds.ts';

const map = { toolset: 'map', service: 'mc-connector' } as const;

export const observe = defineTool({
  ...map,
  name: 'observe',
  needsBot: true,
  description:
    'Records the chunks around the bot in the map, and saves the chests, workstations, beds, portals and spawners ' +
    'in them as places.',
  effect: 'write',
  approval: 'harmless',
  input: z.strictObject({ ...botField, radius: z.number().int().min(0).max(12).default(4).describe('In chunks') }),
  output: z.object({
    chunks: z.number(),
    newChunks: z.number(),
    biomes: z.array(knownId()),
    notable: z.array(z.object({ id: knownId(), count: z.number() })),
    places: z.array(point.extend({ block: knownId() })).describe('The nearest 20'),
    newPlaces: z.number(),
  }),
});

export const mapView = defineTool({
  ...map,
  name: 'map_view',
  description: 'Draws the map as text, one character a chunk and north at the top, around the bot or around x and z.',
  effect: 'read',
  input: z
    .strictObject({
      ...botField,
      x: positionFields.x.optional(),
      z: positionFields.z.optional(),
      dimension: dimensionArgument.describe("By default the bot's"),
      radius: z.number().int().min(1).max(32).default(10).describe('In chunks'),
    })
    .refine(({ x, z }) => (x === undefined) === (z === undefined), 'give both x and z, or neither'),
  output: z.object({
    rows: z.array(wording()),
    legend: wording(),
    northWest: z.object({ x: z.number(), z: z.number() }).describe('The block at the top left corner'),
    explored: z.number().describe('Chunks in this view'),
  }),
});

export const exploreNext = defineTool({
  ...map,
  name: 'explore_next',
  needsBot: true,
  description: 'The best unmapped chunks to go to next: near, straight ahead, and not over water.',
  effect: 'read',
  input: z.strictObject({ ...botField, limit: z.number().int().min(1).max(20).default(3) }),
  output: z.object({
    targets: z.array(z.object({ x: z.number(), z: z.number(), distance: z.number(), direction: wording() })),
  }),
});

export const memoryVerify = defineTool({
  ...map,
  toolset: 'memory',
  name: 'memory_verify',
  needsBot: true,
  description: 'Checks one place that the bot saved, or all in its view, and marks each valid, changed or gone.',
  effect: 'write',
  approval: 'harmless',
  input: z.strictObject({ ...botField, id: recordId.optional() }),
  output: z.object({
    places: z.array(point.extend({ id: z.number(), block: knownId(), state: z.enum(PLACE_STATES), now: knownId() })),
  }),
});
