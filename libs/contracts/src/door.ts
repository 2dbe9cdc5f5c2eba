import { z } from 'zod';
import { verdictSchema } from './approvals.ts';
import { whichBot } from './body.ts';
import { failureSchema } from './failure.ts';
import { defineRequest, nothing } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { principalSchema } from './principal.ts';

const service = 'agent-orchestrator';

const session = z.object({ principal: principalSchema, sessionId: z.uuid() });

/** Opens the context of an MCP session. */
export const openSession = defineRequest({
  service,
  name: 'open-session',
  effect: 'write',
  input: z.object({
    principal: principalSchema,
    toolsets: z.array(z.string()).nullable(),
    lasting: z.boolean().default(false).describe('All such sessions of a principal on a server are one context'),
  }),
  output: z.object({ sessionId: z.uuid() }),
});

/** Fails with `unknown_session` unless the session is open, and is this principal's on this server. */
export const describeSession = defineRequest({
  service,
  name: 'describe-session',
  effect: 'read',
  input: session,
  output: z.object({ tools: z.array(z.string()) }),
});

export const closeSession = defineRequest({
  service,
  name: 'close-session',
  effect: 'write',
  input: session,
  output: nothing,
});

export const toolOutcomeSchema = z.object({
  result: z.record(z.string(), z.unknown()).optional(),
  error: failureSchema.optional(),
});
export type ToolOutcome = z.infer<typeof toolOutcomeSchema>;

/** One call through the door. With no session it gets a context of its own. */
export const callTool = defineRequest({
  service,
  name: 'call-tool',
  effect: 'write',
  // MCP clients give up near 60 s.
  timeoutMs: 55_000,
  input: z.object({
    principal: principalSchema,
    sessionId: z.uuid().optional(),
    tool: z.string().max(200),
    input: z.unknown().optional(),
    reveal: z.boolean().default(false),
  }),
  output: toolOutcomeSchema.extend({ texts: z.record(z.string(), z.string()).optional() }),
});

const AUDIT_OUTCOMES = ['ok', 'failed', 'refused', 'unknown'] as const;
export type AuditOutcome = (typeof AUDIT_OUTCOMES)[number];

export const auditQuerySchema = z.strictObject({
  server: z.string().max(32).optional(),
  tool: z.string().max(200).optional(),
  principal: z.string().max(200).optional().describe("A principal's id"),
  caller: z.string().max(200).optional().describe("A part of a token's or a player's name, in any case"),
  context: z.uuid().optional().describe("A run's or an MCP session's id"),
  outcome: z.enum(AUDIT_OUTCOMES).optional(),
  ...pageQuery,
});

export const listAudit = defineRequest({
  service,
  name: 'list-audit',
  effect: 'read',
  input: auditQuerySchema.extend({ servers: z.array(z.string()).nullable() }),
  output: pageOf(
    z.object({
      id: z.string(),
      at: z.iso.datetime(),
      server: z.string(),
      context: z.uuid(),
      requestId: z.string(),
      principal: principalSchema,
      tool: z.string(),
      input: z.unknown(),
      outcome: z.enum(AUDIT_OUTCOMES).describe('`unknown`: a write was sent, and no answer has come'),
      error: failureSchema.nullable(),
      durationMs: z.number().nullable(),
      approval: verdictSchema.nullable().describe('For a call that was held: how that ended, and who decided'),
      withheld: z.boolean().optional().describe("True where a viewer is not shown the input of a companion's call"),
    }),
  ),
});

/** Ends the companion's task and halts the body, on the record. */
export const stopBot = defineRequest({
  service,
  name: 'stop-bot',
  effect: 'write',
  input: z.object({ ...whichBot, principal: principalSchema }),
  output: nothing,
});
