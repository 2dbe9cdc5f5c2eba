import { z } from 'zod';
import { defineRequest } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { usageSchema } from './runs.ts';

const withCacheShare = usageSchema.extend({
  cacheReadShare: z.number().describe('The share of all input that was read from the cache, from 0 to 1'),
});

// Postgres has no year 0.
const day = z.iso.date().refine((date) => !date.startsWith('0000'), 'there is no year 0');

export const usageQuerySchema = z.strictObject({
  server: z.string().max(32).optional(),
  from: day.optional().describe('The first day, in UTC, such as 2026-01-31'),
  to: day.optional().describe('The last day'),
  ...pageQuery,
});

export const listUsage = defineRequest({
  service: 'agent-orchestrator',
  name: 'list-usage',
  effect: 'read',
  input: usageQuerySchema.extend({ servers: z.array(z.string()).nullable() }),
  output: pageOf(
    withCacheShare.extend({
      day: z.iso.date(),
      server: z.string(),
      principal: z.string().describe("The principal's id"),
      name: z.string().describe("The player's or the token's name"),
      model: z.string(),
      calls: z.number(),
    }),
  ).extend({
    total: withCacheShare
      .extend({ weightedTokens: z.number().describe('What budgets count: cached tokens by what they cost') })
      .describe('Of every row that matches, on all pages'),
    budget: z.object({ tokensPerDay: z.number(), tokensPerPlayerPerDay: z.number() }),
  }),
});

export const usageDaysQuerySchema = usageQuerySchema.pick({ server: true }).extend({
  days: z.coerce.number().int().min(1).max(366).default(30).describe('How many days, ending with today in UTC'),
});

/** Oldest first, with the days on which nothing was used. */
export const listUsageDays = defineRequest({
  service: 'agent-orchestrator',
  name: 'list-usage-days',
  effect: 'read',
  input: usageDaysQuerySchema.extend({ servers: z.array(z.string()).nullable() }),
  output: pageOf(usageSchema.extend({ day: z.iso.date() })),
});
