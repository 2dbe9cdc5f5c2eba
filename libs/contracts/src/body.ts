import { z } from 'zod';
import { failureSchema } from './failure.ts';
import { defineEvent, defineNews, defineRequest, nothing } from './messages.ts';
import { type Principal, principalSchema } from './principal.ts';

/** The author of what the bot notes by itself. Its texts hold only our words, numbers and the game's ids. */
export const BODY: Principal = { role: 'body', id: 'body', name: 'bot' };

/** In a request. */
export const whichBot = { bot: z.string().optional().describe("A bot's username; by default the server's first") };
const bot = z.string().describe("The bot's username");

export const JOB_STATUSES = ['running', 'done', 'failed', 'cancelled'] as const;

/** A run or an MCP session has ended, and with it any job that it started. */
export const contextClosed = defineEvent('context-closed', z.object({ id: z.uuid() }));

export const jobChanged = defineNews(
  'job',
  z.object({
    bot,
    id: z.uuid(),
    kind: z.string().describe('The tool that started it'),
    context: z.uuid().nullable().describe('Null for a command in chat'),
    status: z.enum(JOB_STATUSES),
    progress: z.object({ step: z.string(), done: z.number(), total: z.number().nullable() }),
    error: failureSchema.optional(),
  }),
);

/** The running job, or else the last. */
export const getLastJob = defineRequest({
  service: 'mc-connector',
  name: 'last-job',
  effect: 'read',
  input: z.object(whichBot),
  output: z.object({
    job: jobChanged.input
      .pick({ id: true, kind: true, status: true, progress: true })
      .extend({
        principal: principalSchema.describe('Who started it'),
        seconds: z.number(),
        outcome: z.string().nullable().describe('What it achieved, or why it failed'),
      })
      .nullable(),
  }),
});

export const BOT_EVENT_TYPES = [
  ...['joined', 'left', 'low_health', 'creeper_near', 'death', 'respawn', 'dusk', 'rare_ore', 'decoy_ore'],
  ...['dig_refused', 'chat'],
] as const;
export type BotEventType = (typeof BOT_EVENT_TYPES)[number];

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });

/** All that the bot notices, except chat. */
export const botEvent = defineNews(
  'bot-event',
  z.object({
    bot,
    type: z.enum(BOT_EVENT_TYPES),
    at: z.iso.datetime(),
    message: z.string(),
    position: point.optional(),
  }),
);

/** The result of `get_self`, with the marks taken off. It is sent every 500 ms while `botWatched` keeps coming. */
export const botState = defineNews('bot-state', z.looseObject({ bot }));

export const WATCH_EVERY_MS = 3_000;
export const botWatched = defineNews('bot-watched', nothing);

/** A few words each on the bot's vitals, its job and the map. Null where there is nothing to say. */
export const describeBody = defineRequest({
  service: 'mc-connector',
  name: 'describe-body',
  effect: 'read',
  input: z.object(whichBot),
  output: z.object({ vitals: z.string().nullable(), job: z.string().nullable(), map: z.string().nullable() }),
});
