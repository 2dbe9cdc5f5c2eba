import { z } from 'zod';
import { count, names, release, text } from './fields.ts';

const MAX_FURTHER_BOTS = 15;

const auth = z.enum(['offline', 'microsoft']);

export const bot = z.strictObject({
  enabled: z.boolean().default(true).describe('Whether the bot joins the game.'),
  username: text().default('Lodewright').describe("The bot's name, or with `microsoft` a label for its account."),
  auth: auth.default('offline').describe('A server in online mode needs `microsoft`.'),
  version: release().nullable().default(null).describe('Join as this version, on a server with ViaBackwards.'),
  'view-distance': count(16).min(2).default(8).describe("In chunks. The server's own distance may be less."),
  'hide-buried-ore': z.boolean().default(false).describe('The bot knows only of ore with an uncovered side.'),
  'leave-at-night': z
    .boolean()
    .default(true)
    .describe('With no bed near, the bot leaves while players sleep, so that they can skip the night.'),
});

const furtherBot = z.strictObject({
  username: text(),
  auth: auth.optional(),
  owners: names().optional(),
  persona: text().optional(),
});

export const furtherBots = z
  .array(furtherBot)
  .max(MAX_FURTHER_BOTS)
  .default([])
  .describe(
    'More bots, each `{ username, auth, owners, persona }`. All else, and what is left out, is as in `bot` and `companion`.',
  );

export type BotSettings = z.output<typeof bot> & Pick<z.output<typeof furtherBot>, 'owners' | 'persona'>;

/** All of a server's bots, with the one that `bot` describes first. */
export function botsOf(server: {
  bot: z.output<typeof bot>;
  bots: z.output<typeof furtherBots>;
}): [BotSettings, ...BotSettings[]] {
  const { bot: first, bots } = server;
  return [first, ...bots.map((own) => ({ ...first, enabled: true, ...own, auth: own.auth ?? first.auth }))];
}
