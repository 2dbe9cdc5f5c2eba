import { z } from 'zod';
import { carriedItems, GAME_EVENT_KINDS } from './game-events.ts';
import { defineEvent, defineRequest, nothing } from './messages.ts';
import { playerSchema } from './principal.ts';

// History is kept by the server's id, which every one of these has in its subject.
const write = { service: 'memory', effect: 'write' } as const;
const read = { service: 'memory', effect: 'read' } as const;

export const HISTORY_KINDS = [...GAME_EVENT_KINDS, 'edit', 'moderation'] as const;
export const MODERATION_ACTIONS = ['kick', 'ban', 'pardon', 'whitelist', 'unwhitelist'] as const;

const time = z.iso.datetime();
const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const place = point.extend({ dimension: z.string() });

/** A game event, or something that Lodewright did. Any string in it may have been written by a player. */
const entrySchema = z.object({
  id: z.uuid(),
  kind: z.enum(HISTORY_KINDS),
  at: time,
  proved: z.boolean(),
  player: playerSchema.partial({ uuid: true }).optional(),
  position: place.optional(),
  cause: z.string().optional(),
  message: z.string().optional(),
  inventory: carriedItems.optional(),
  inventoryAt: time.optional(),
  text: z.string().optional(),
  title: z.string().optional(),
  from: z.string().optional(),
  behindMs: z.number().optional(),
  edit: z.object({ id: z.uuid(), tool: z.string(), status: z.string(), blocks: z.number() }).optional(),
  action: z.enum(MODERATION_ACTIONS).optional(),
  by: z.string().optional().describe("The name of the token or player who asked for an edit or a player's moderation"),
});
export type HistoryEntry = z.infer<typeof entrySchema>;

/** An edit or a moderation. */
export const deedDone = defineEvent('deed-done', entrySchema);

export const MAX_IMPORTED_AT_ONCE = 500;

/** Events from old logs. Those that are already there are left out. */
export const importHistory = defineRequest({
  ...write,
  name: 'import-history',
  input: z.object({ events: z.array(entrySchema).max(MAX_IMPORTED_AT_ONCE) }),
  output: nothing,
});

/** Newest first. Dusk and dawn come only when `kinds` asks for them. */
export const listHistory = defineRequest({
  ...read,
  name: 'list-history',
  input: z.object({
    since: time.optional(),
    until: time.optional(),
    player: z.string().optional(),
    kinds: z.array(z.enum(HISTORY_KINDS)).optional(),
    near: place.extend({ radius: z.number() }).optional(),
    limit: z.number().int().min(1).max(200),
    cursor: z.string().optional(),
  }),
  output: z.object({ events: z.array(entrySchema), next: z.string().nullable() }),
});

/** What happened since a player last left, or else in the last day. */
export const summariseHistory = defineRequest({
  ...read,
  name: 'summarise-history',
  input: z.object({ player: z.string().optional() }),
  output: z.object({
    since: time,
    kinds: z.array(
      z.object({
        kind: z.enum(HISTORY_KINDS),
        count: z.number(),
        playerCount: z.number(),
        players: z.array(z.string()).describe('The first few, by how many of these events are theirs'),
      }),
    ),
  }),
});

/** The server's complaints of lag in each hour that had any, oldest first. */
export const tallyLag = defineRequest({
  ...read,
  name: 'tally-lag',
  input: z.object({ since: time }),
  output: z.object({ hours: z.array(z.object({ hour: time, count: z.number(), worstMs: z.number() })) }),
});

/** Each player's deaths, or seconds in the game, most first. `from` is where the history begins, if after `since`. */
export const tallyPlayers = defineRequest({
  ...read,
  name: 'tally-players',
  input: z.object({ of: z.enum(['deaths', 'play_time']), since: time, online: z.array(z.string()) }),
  output: z.object({ players: z.array(z.object({ name: z.string(), value: z.number() })), from: time.optional() }),
});

/** The accounts that have joined, of those with this name in any letter case, or with these UUIDs. */
export const findAccounts = defineRequest({
  ...read,
  name: 'find-accounts',
  input: z.object({ name: z.string().optional(), uuids: z.array(z.string()).max(1_000).default([]) }),
  output: z.object({ players: z.array(playerSchema) }),
});

/** A player stayed within a small box for a while. */
const visitSchema = z.object({
  id: z.uuid(),
  player: playerSchema,
  dimension: z.string(),
  min: point,
  max: point,
  start: time,
  end: time,
});
export type Visit = z.infer<typeof visitSchema>;

export const MAX_VISITS_AT_ONCE = 2_000;

/** One that is known by its id is brought up to date. */
export const recordVisits = defineRequest({
  ...write,
  name: 'record-visits',
  input: z.object({ visits: z.array(visitSchema).max(MAX_VISITS_AT_ONCE) }),
  output: nothing,
});

/** Who has been in a box since a time, the longest there first. */
export const listVisitors = defineRequest({
  ...read,
  name: 'list-visitors',
  input: z.object({ dimension: z.string(), min: point, max: point, since: time }),
  output: z.object({
    visitors: z.array(z.object({ player: playerSchema, first: time, last: time, seconds: z.number() })),
  }),
});

export const erasePlayer = defineRequest({
  ...write,
  name: 'erase-player',
  timeoutMs: 18_000,
  input: z.object({ player: z.string() }),
  output: z.object({ events: z.number(), visits: z.number() }),
});

/** Exactly whom a moderation would hit. Fails if it could not be done, so that nobody is asked in vain. */
export const identifyPlayer = defineRequest({
  service: 'mc-connector',
  name: 'identify-player',
  effect: 'read',
  input: z.object({ player: z.string(), action: z.enum(MODERATION_ACTIONS) }),
  output: z.object({ name: z.string(), description: z.string().describe('For the person who is asked') }),
});
