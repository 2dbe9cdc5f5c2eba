import { z } from 'zod';
import { defineEvent, defineNews } from './messages.ts';

const player = z.object({
  name: z.string(),
  uuid: z.string().optional().describe('Absent where only the log has named them'),
});
const position = z.object({ x: z.number(), y: z.number(), z: z.number(), dimension: z.string() });

const lastSeen = position.optional().describe('Where they were last seen, a few seconds before');

/** A player's items, with what is inside shulker boxes and bundles. */
export const carriedItems = z.array(z.object({ id: z.string(), count: z.number() }));

/** What each kind of event carries. Any string in it may have been written by a player. */
const KINDS = {
  player_joined: { player },
  player_left: { player, position: lastSeen },
  player_died: {
    player,
    position: position.optional(),
    cause: z.string().describe("The message's translation key"),
    message: z.string(),
    inventory: carriedItems.optional().describe('As it was at `inventoryAt`, the last look before the death'),
    inventoryAt: z.iso.datetime().optional(),
  },
  player_chat: { player, position: lastSeen, text: z.string() },
  advancement: { player, position: lastSeen, title: z.string() },
  dimension_changed: { player, position, from: z.string() },
  dusk: {},
  dawn: {},
  server_started: {},
  server_stopped: {},
  lag: { behindMs: z.number() },
};

export type GameEventKind = keyof typeof KINDS;
export const GAME_EVENT_KINDS = Object.keys(KINDS) as [GameEventKind, ...GameEventKind[]];
export type GameEventData<Kind extends GameEventKind> = z.infer<z.ZodObject<(typeof KINDS)[Kind]>>;

const common = z.object({
  id: z.uuid(),
  at: z.iso.datetime(),
  proved: z.boolean().describe('False if only the log reports it. A line there can be forged.'),
});

export type GameEvent = z.infer<typeof common> &
  { [Kind in GameEventKind]: { kind: Kind } & GameEventData<Kind> }[GameEventKind];

const schema = z.union(
  Object.entries(KINDS).map(([kind, fields]) => common.extend({ kind: z.literal(kind), ...fields })),
) as unknown as z.ZodType<GameEvent, GameEvent>;

/** What happened in the game, once each, whether the log, a bot or RCON showed it. */
export const gameEvent = defineEvent('game-event', schema);

/** The same, from the gateway that read it to those that hold event streams open. */
export const gameEventRead = defineNews('game-event', schema);
