import { z } from 'zod';
import { count, names, text } from './fields.ts';

export const companion = z
  .strictObject({
    enabled: z.boolean().default(true).describe('Whether the bot answers chat and takes tasks. `!bot` works without.'),
    name: z
      .string()
      .trim()
      .min(1)
      .max(32)
      .nullable()
      .default(null)
      .describe("What it calls itself. It answers to this and to its account's name, which is the default."),
    persona: text()
      .default('Cheerful, loyal and a little cheeky. Proud of honest work, and wary of creepers.')
      .describe('Its character, in your own words.'),
    owners: names()
      .default([])
      .describe('Names or UUIDs of those who may command the bot, beside operators. With none, everybody may.'),
    listen: z
      .enum(['mention', 'all'])
      .default('mention')
      .describe('`mention` hears its name, whispers and follow-ups. `all` hears every line.'),
    'follow-up-seconds': z
      .number()
      .int()
      .min(0)
      .max(3_600)
      .default(30)
      .describe('For this long after it spoke to a player, their lines need no mention.'),
    'lines-per-player-per-minute': count(6_000).default(10).describe('More lines of one player are ignored.'),
    'lines-per-minute': count(60_000).default(60).describe('The same for a whole server. Owners are not counted.'),
    'hit-back': z.boolean().default(true).describe('Whether the bot may use the gesture `hit`.'),
    'max-steps': count(500).default(25).describe('Model calls in one attempt at a task.'),
    'default-goal': z
      .string()
      .trim()
      .min(1)
      .max(200)
      .nullable()
      .default(null)
      .describe('What it works on when it has no task. With none, an idle bot calls no model.'),
  })
  .prefault({});
