import { pageQuery, serverIdSchema, TOKEN_ROLES } from '@lodewright/contracts';
import { z } from 'zod';

export const newTokenSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^[^\p{C}]{1,64}$/u, 'a name is 1 to 64 characters, with no control character')
    .default('unnamed')
    .describe('Shown in the audit log'),
  role: z.enum(TOKEN_ROLES),
  servers: z.array(serverIdSchema).min(1).max(1_000).nullable().default(null).describe('Null is every server'),
  plainText: z.boolean().default(false).describe("Show players' text to this token, in place of tags"),
});

export const tokenSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  role: z.enum(TOKEN_ROLES),
  servers: z.array(z.string()).nullable(),
  plainText: z.boolean(),
  createdAt: z.iso.datetime(),
  revokedAt: z.iso.datetime().nullable(),
  lastUsedAt: z.iso.datetime().nullable().describe('To the minute, its sign-ins included'),
});
export type TokenView = z.infer<typeof tokenSchema>;

export const tokenQuerySchema = z.strictObject({
  order: z.enum(['oldest', 'newest']).default('oldest').describe('Which come first'),
  ...pageQuery,
});

export const createdTokenSchema = tokenSchema.extend({
  token: z.string().describe('The secret. It is shown only now.'),
});

export const meSchema = tokenSchema.pick({ id: true, name: true, role: true }).extend({
  servers: z.array(z.string()).describe('The servers that it can use now'),
  allServers: z.boolean().describe('False for a token that is limited to some'),
  version: z.string().describe("The gateway's"),
});

export const codeSchema = z.strictObject({ code: z.string().min(1).max(200) });

export const linkSchema = z.object({
  code: z.string().describe('It works once'),
  path: z.string().describe("The link, to put after the gateway's address"),
  expiresAt: z.iso.datetime(),
});

export const signInSchema = z.object({
  token: z.string().describe("Sent as a token is, with the rights of the link's token"),
  expiresAt: z.iso.datetime(),
});
