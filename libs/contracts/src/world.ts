import { z } from 'zod';
import { whichBot } from './body.ts';
import { defineRequest, nothing } from './messages.ts';

const service = 'mc-connector';

// In every answer here, an id that is not a known one is marked by `outside()`.
const place = z.object({ x: z.number(), y: z.number(), z: z.number(), dimension: z.string() });

/** Where a player is and what they carry. With no name, the bot. */
export const inspectPlayer = defineRequest({
  service,
  name: 'inspect-player',
  effect: 'read',
  input: z.object({ ...whichBot, player: z.string().optional(), item: z.string().optional() }),
  output: z.object({
    place: place.nullable().describe('Null for a player whom no bot sees, with no RCON'),
    items: z
      .array(z.object({ id: z.string(), count: z.number() }))
      .nullable()
      .describe('Null for a player, with no RCON'),
    nearest: z.array(z.string()).optional().describe('The nearest real names, if the game has no `item`'),
  }),
});

export const testBlock = defineRequest({
  service,
  name: 'test-block',
  effect: 'read',
  input: place.extend({
    dimension: z.string().regex(/^[\w.:/-]+$/),
    is: z.string().regex(/^#?[\w.:/-]+(\[[\w=, ]*\])?$/),
  }),
  output: z.object({ answer: z.enum(['yes', 'no', 'not_loaded', 'not_in_view', 'not_understood']) }),
});

/** Null when the entity is not loaded, or is gone. */
export const locateEntity = defineRequest({
  service,
  name: 'locate-entity',
  effect: 'read',
  input: z.object({ uuid: z.guid() }),
  output: z.object({ entity: place.extend({ type: z.string().nullable() }).nullable() }),
});

/** The copy's key in the world's command storage. */
const key = z.string().regex(/^[a-z0-9]{1,40}$/);
const item = z.object({ id: z.string(), count: z.number(), customName: z.string().optional() });

export const keepItem = defineRequest({
  service,
  name: 'keep-item',
  effect: 'write',
  input: z.object({ from: z.union([z.object({ player: z.string() }), z.object({ give: z.string() })]) }),
  output: item.extend({ key }),
});

export const giveKeptItem = defineRequest({
  service,
  name: 'give-kept-item',
  effect: 'write',
  timeoutMs: 20_000,
  input: z.object({ key, player: z.string() }),
  output: z.object({ item, pickedUp: z.boolean() }),
});

export const discardKeptItem = defineRequest({
  service,
  name: 'discard-kept-item',
  effect: 'write',
  input: z.object({ key }),
  output: nothing,
});
