import { z } from 'zod';
import { defineRequest, nothing } from './messages.ts';
import { playerSchema } from './principal.ts';

const service = 'mc-connector';

/** What it would take to have more than a bot alone. It fits in one line of chat. */
export const NEEDS_RCON =
  'That needs RCON, and the bot has joined alone. Run the world on a server with enable-rcon=true, and start Lodewright with --server-dir.';

const linkSchema = z.object({
  state: z.enum(['connected', 'connecting', 'off']),
  message: z.string().nullable().describe('Why it is not connected, and the fix'),
});

export const serverStatusSchema = z.object({
  version: z.string().nullable().describe("The game's version, once known"),
  botAlone: z.boolean().optional().describe('True where `rcon.enabled` is false'),
  rcon: linkSchema,
  log: linkSchema,
  bot: linkSchema,
  bots: z.array(linkSchema.extend({ name: z.string() })).describe('Every bot. The first is the one of `bot`.'),
});

/** Answered from what the connector already knows, so it is quick even when the game is down. */
export const getServerStatus = defineRequest({
  service,
  name: 'status',
  effect: 'read',
  timeoutMs: 2_000,
  input: nothing,
  output: serverStatusSchema,
});

/** Who is online, without the bot. */
export const getOnlinePlayers = defineRequest({
  service,
  name: 'players',
  effect: 'read',
  input: nothing,
  output: z.object({ players: z.array(playerSchema) }),
});

/** The `world-id` setting, else a UUID kept in the world's command storage and made on first use. For a bot alone, one made of the seed's hash. */
export const getWorldId = defineRequest({
  service,
  name: 'world-id',
  effect: 'read',
  input: nothing,
  output: z.object({ worldId: z.string() }),
});

export const MAX_CHAT_LENGTH = 16_000;

/** Shows a message to one player, or to all. A player who has left is no error. */
export const say = defineRequest({
  service,
  name: 'say',
  effect: 'write',
  input: z.object({
    message: z.string().max(MAX_CHAT_LENGTH).describe('MiniMessage; spans marked by `outside()` are plain text'),
    player: z.string().optional().describe("An account's name"),
  }),
  output: nothing,
});

const barId = z.string().regex(/^[a-z0-9_-]{1,64}$/);

/** Creates the boss bar `lodewright:<id>`, or changes it. */
export const showBossBar = defineRequest({
  service,
  name: 'show-boss-bar',
  effect: 'write',
  input: z.object({
    id: barId,
    title: z.string().max(200).describe('Plain text'),
    progress: z.number().min(0).max(1),
    color: z.enum(['blue', 'green', 'pink', 'purple', 'red', 'white', 'yellow']).default('blue'),
    player: z.string().optional().describe('The one account that sees it; absent, everyone does'),
  }),
  output: nothing,
});

/** A bar that does not exist is no error. */
export const removeBossBar = defineRequest({
  service,
  name: 'remove-boss-bar',
  effect: 'write',
  input: z.object({ id: barId }),
  output: nothing,
});
