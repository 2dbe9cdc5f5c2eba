import { z } from 'zod';

export const TOKEN_ROLES = ['admin', 'operator', 'viewer'] as const;

export const playerSchema = z.object({
  name: z.string().describe("The account's name. In offline mode it can hold any ASCII, quotes and @ included."),
  uuid: z.string(),
});
export type Player = z.infer<typeof playerSchema>;

/** Whoever asked. Only the service that checked their identity makes one; it never comes from an argument. */
export const principalSchema = z.object({
  role: z.enum([...TOKEN_ROLES, 'vote-winner', 'triage', 'body', 'companion']),
  id: z.string().describe('`token:<id>`, `player:<uuid>`, `triage`, `body`, or `companion` for its default goal'),
  name: z.string().describe("The token's or the player's name"),
  plainText: z.boolean().optional().describe("Players' text is shown to this token, not hidden"),
  toolsets: z.array(z.string()).optional().describe('All that a vote winner may use, as set when the round began'),
  bot: z.string().optional().describe("Of the companion: the bot that it is, unless that is the server's first"),
  crew: z.array(z.string()).optional().describe('Of the companion: the bots that share its task'),
  rule: z.object({ id: z.uuid(), name: z.string() }).optional().describe('The standing rule that acts in their name'),
});
export type Principal = z.infer<typeof principalSchema>;

/** Undefined for a token, and for the companion on its default goal. */
export const playerOf = ({ id, name }: Principal): Player | undefined =>
  id.startsWith('player:') ? { name, uuid: id.slice('player:'.length) } : undefined;
