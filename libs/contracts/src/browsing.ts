// What a person looks at. None of it passes the door or reaches a model, so players' text is in the clear.
import { z } from 'zod';
import { whichBot } from './body.ts';
import { goalSchema } from './goals.ts';
import { MEMORY_KINDS, memorySchema, readerField, TRUST_LEVELS } from './memory.ts';
import { defineRequest } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { playerSchema } from './principal.ts';

const ofMemory = { service: 'memory', effect: 'read' } as const;
const ofGame = { service: 'mc-connector', effect: 'read' } as const;

const worldId = z.string();
const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const place = point.extend({ dimension: z.string() });
const dimension = z
  .string()
  .regex(/^[\w.:/-]{1,200}$/, 'expected an id such as minecraft:the_nether')
  .default('minecraft:overworld');

const quotes = z
  .array(z.string())
  .describe('Parts of its text that a player wrote. Unless `trust` is operator, a player may have written all of it.');

const browsedSchema = memorySchema.omit({ value: true }).extend({
  area: z.object({ from: point, to: point }).nullable().describe('The corners of a named area'),
});

export const memoryEntrySchema = browsedSchema.extend({ quotes });
export type MemoryEntry = z.infer<typeof memoryEntrySchema>;

export const goalEntrySchema = goalSchema.extend({
  doneWhen: z.unknown().describe('A condition, words or null'),
  depth: z.number(),
  isNext: z.boolean().describe('It is the one to work on now'),
  quotes,
});
export type GoalEntry = z.infer<typeof goalEntrySchema>;

export const memoryQuerySchema = z.strictObject({
  query: z.string().max(500).optional().describe('Words to search for. Gives one page, of up to the best 50.'),
  kind: z.enum(MEMORY_KINDS).optional(),
  ...pageQuery,
});

/** Newest first, or with a query the best first. */
export const browseMemories = defineRequest({
  ...ofMemory,
  name: 'browse',
  input: memoryQuerySchema.extend({ worldId, ...readerField }),
  output: pageOf(browsedSchema),
});

/** A tile's side, in chunks. */
export const TILE_CHUNKS = 64;
export const MAX_TILES = 4_000;

export const dimensionQuerySchema = z.strictObject({ dimension });

export const listTiles = defineRequest({
  ...ofMemory,
  name: 'list-tiles',
  input: dimensionQuerySchema.extend({ worldId }),
  output: z.object({
    dimensions: z.array(z.string()).describe('Those that have a map'),
    tiles: z
      .array(z.object({ x: z.number(), z: z.number(), chunks: z.number(), changedAt: z.iso.datetime() }))
      .describe(`The ${MAX_TILES} that changed last. A tile is ${TILE_CHUNKS} chunks square.`),
  }),
});

const tileNumber = z.coerce.number<number>().int().min(-30_000).max(30_000);
export const tileQuerySchema = dimensionQuerySchema.extend({ x: tileNumber, z: tileNumber });

export const getTile = defineRequest({
  ...ofMemory,
  name: 'get-tile',
  input: tileQuerySchema.extend({ worldId }),
  output: z.object({
    names: z.array(z.string()).describe('Blocks and biomes'),
    chunks: z
      .array(z.tuple([z.number(), z.number(), z.number(), z.number(), z.number()]))
      .describe(
        `[cell, height, percent water, surface, biome]. A cell is z * ${TILE_CHUNKS} + x; the last two index names.`,
      ),
    unreachable: z.array(z.number()).describe('The cells that the bot failed to reach'),
  }),
});

export const MAX_PLACES = 500;

const coordinate = z.coerce.number<number>().min(-31_000_000).max(31_000_000).default(0);
export const placeQuerySchema = dimensionQuerySchema.extend({ x: coordinate, z: coordinate });

const placeSchema = point.extend({
  id: z.number().describe("Its memory's id"),
  title: z.string(),
  kind: z.enum(['named', 'landmark', 'note']),
  trust: z.enum(TRUST_LEVELS),
  area: z.object({ from: point, to: point }).nullable(),
});

export const listPlaces = defineRequest({
  ...ofMemory,
  name: 'list-places',
  input: placeQuerySchema.extend({ worldId, ...readerField }),
  output: pageOf(placeSchema).describe(`Up to ${MAX_PLACES}: named ones first, then the nearest to x and z`),
});

export const MAX_LOCATED_PLAYERS = 50;

export const playerQuerySchema = z.strictObject({
  places: z.stringbool().default(false).describe(`Also say where the first ${MAX_LOCATED_PLAYERS} are`),
});

export const locatePlayers = defineRequest({
  ...ofGame,
  name: 'locate-players',
  input: z.object({ places: z.boolean() }),
  output: pageOf(playerSchema.extend({ place: place.nullable() })).extend({
    max: z.number().describe("The server's max-players"),
  }),
});

export const MAX_TRAIL_POINTS = 2_000;

export const getTrail = defineRequest({
  ...ofGame,
  name: 'trail',
  input: z.object(whichBot),
  output: pageOf(place.extend({ at: z.iso.datetime() })).describe(
    `The last ${MAX_TRAIL_POINTS} points since the connector started, oldest first`,
  ),
});
