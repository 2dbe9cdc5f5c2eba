import { z } from 'zod';
import { defineNews, defineRequest, nothing } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { playerSchema, principalSchema } from './principal.ts';

const service = 'agent-orchestrator';

const statusSchema = z
  .enum(['pending', 'approved', 'denied', 'expired', 'withdrawn'])
  .describe('`expired`: nobody answered. `withdrawn`: its caller stopped waiting.');

export const verdictSchema = z.object({
  id: z.uuid(),
  status: statusSchema,
  decidedBy: principalSchema.nullable(),
});
export type Verdict = z.infer<typeof verdictSchema>;

const approvalSchema = verdictSchema.extend({
  server: z.string(),
  context: z.uuid().describe('The run, MCP session or REST call that waits'),
  principal: principalSchema,
  tool: z.string(),
  rule: z
    .enum(['commands', 'edits-over-blocks', 'file-changes', 'force', 'moderation', 'picture', 'powers', 'taint'])
    .describe('The rule that holds it'),
  reason: z.string(),
  what: z.string().describe("The command, or the input as JSON. A viewer is not shown a file's text."),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime(),
});
export type Approval = z.infer<typeof approvalSchema>;

/** The servers that the caller may see; null is all. */
const asker = { principal: principalSchema, servers: z.array(z.string()).nullable() };

export const approvalQuerySchema = z.strictObject({
  server: z.string().max(32).optional(),
  status: statusSchema.optional(),
  context: z.uuid().optional().describe("A run's or an MCP session's id"),
  ...pageQuery,
});

export const listApprovals = defineRequest({
  service,
  name: 'list-approvals',
  effect: 'read',
  input: approvalQuerySchema.extend(asker),
  output: pageOf(approvalSchema),
});

/** Fails with `conflict` unless it is still pending. */
export const decideApproval = defineRequest({
  service,
  name: 'decide-approval',
  effect: 'write',
  input: z.object({ ...asker, id: z.uuid(), approved: z.boolean() }),
  output: approvalSchema,
});

export const approvalChanged = defineNews('approval', verdictSchema.extend({ context: z.uuid() }));

/** Whether a command runs one of `names`, matched as `blocked-commands` are. Fails as the gate would. */
export const matchCommand = defineRequest({
  service: 'mc-connector',
  name: 'match-command',
  effect: 'read',
  input: z.object({ command: z.string(), names: z.array(z.string()) }),
  output: z.object({ matches: z.boolean() }),
});

const weightSchema = z.object({
  harm: z.string().nullable().describe('A sentence that says what it could do that no undo takes back'),
  blocks: z.number(),
  items: z.number(),
  mobs: z.number(),
});
export type Weight = z.infer<typeof weightSchema>;

/** What a console command or a build would do, with nothing changed. Fails as the gate or a bad blueprint would. */
export const weighCall = defineRequest({
  service: 'mc-connector',
  name: 'weigh-call',
  effect: 'read',
  timeoutMs: 20_000,
  input: z.object({ tool: z.string(), input: z.unknown(), schematic: z.uuid().optional(), principal: principalSchema }),
  output: weightSchema,
});

/** Sent again and again while a call is held. Shows it to operators who have not seen it, and reads their buttons. */
export const askOperators = defineRequest({
  service: 'mc-connector',
  name: 'ask-operators',
  effect: 'write',
  input: z.object({
    id: z.uuid(),
    asker: z.string(),
    reason: z.string(),
    what: z.string(),
    omitted: z.number().describe('How many characters of it are too many for chat'),
    seconds: z.number(),
  }),
  output: z.object({ answer: z.object({ approved: z.boolean(), player: playerSchema }).nullable() }),
});

/** Voids the buttons, and tells those who got them how it ended. */
export const stopAsking = defineRequest({
  service: 'mc-connector',
  name: 'stop-asking',
  effect: 'write',
  input: z.object({ id: z.uuid(), ending: z.string() }),
  output: nothing,
});
