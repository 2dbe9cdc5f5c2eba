// The land as a picture, for people. None of it reaches a model.
import { z } from 'zod';
import { dimensionQuerySchema } from './browsing.ts';
import { defineRequest } from './messages.ts';

const ofGame = { service: 'mc-connector', effect: 'read', timeoutMs: 30_000 } as const;
const ofMemory = { service: 'memory', effect: 'read' } as const;

/** A tile's side in pixels, and a region's in blocks. */
export const TILE_PIXELS = 512;
/** Here a region is one pixel. */
export const MAX_TILE_LEVEL = 9;
export const MAX_LANDS = 50;
export const MAX_GROUND_SIDE = 1_024;

const flat = z.object({ x: z.number(), z: z.number() });
const whole = (limit: number): z.ZodCoercedNumber<number> => z.coerce.number<number>().int().min(-limit).max(limit);

export const describeTerrain = defineRequest({
  ...ofGame,
  name: 'describe-terrain',
  input: dimensionQuerySchema,
  output: z.object({
    dimensions: z.array(z.string()).describe('Those that have a map'),
    source: z.enum(['region_files', 'bots']),
    regions: z.number(),
    changedAt: z.iso.datetime().nullable().describe('When the server last saved, or a bot last looked'),
    lands: z
      .array(z.object({ from: flat, to: flat }))
      .describe(`The boxes around up to ${MAX_LANDS} stretches of land that lie far apart, the largest first`),
    notes: z.array(z.string()),
  }),
});

export const terrainTileQuerySchema = dimensionQuerySchema.extend({
  level: whole(MAX_TILE_LEVEL).min(0).default(0).describe('A pixel is 2 to this power blocks wide'),
  x: whole(60_000).describe('In tiles of that level. Tile 0, 0 has block 0, 0 in its top left corner.'),
  z: whole(60_000),
});

export const getTerrainTile = defineRequest({
  ...ofGame,
  name: 'terrain-tile',
  input: terrainTileQuerySchema.extend({ known: z.string().optional().describe('A version that the caller has') }),
  output: z.object({
    version: z.string(),
    png: z.string().optional().describe('In base64, unless that version is known'),
    isPartial: z.boolean().describe('Ask again, and more of it is drawn'),
    notes: z.array(z.string()),
  }),
});

const block = whole(30_000_000);
export const groundQuerySchema = dimensionQuerySchema.extend({ west: block, north: block, east: block, south: block });

const heights = z.object({ lowest: z.number(), highest: z.number() });

export const measureGround = defineRequest({
  ...ofGame,
  name: 'measure-ground',
  input: groundQuerySchema,
  output: z.object({
    surface: heights.nullable().describe('Of the blocks on top. Null where the map has none.'),
    around: heights.nullable().describe('With room for cellars and towers, within the height of the world'),
  }),
});

export const MAX_SEEN_REGIONS = 5_000;

/** The regions that bots have looked at, the latest first. `from` and `to` are chunks. */
export const listSeenRegions = defineRequest({
  ...ofMemory,
  name: 'list-seen-regions',
  input: z.object({ worldId: z.string() }),
  output: z.object({
    regions: z.array(flat.extend({ dimension: z.string(), from: flat, to: flat, seenAt: z.number() })),
  }),
});

/** Eight rows of a region's chunks fit in a message. */
export const SEEN_ROWS = 8;

/** The chunks that bots have seen in `SEEN_ROWS` rows of 32, from this chunk to the east and south. */
export const listSeenChunks = defineRequest({
  ...ofMemory,
  name: 'list-seen-chunks',
  input: flat.extend({ worldId: z.string(), dimension: z.string() }),
  output: z.object({
    chunks: z.array(
      flat.extend({ height: z.number(), biome: z.string(), surface: z.string(), columns: z.string().nullable() }),
    ),
  }),
});
