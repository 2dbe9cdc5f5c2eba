import { z } from 'zod';
import { defineRequest } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { principalSchema } from './principal.ts';

const service = 'agent-orchestrator';

const statusSchema = z.enum(['proposed', 'applied', 'reverted', 'rejected']);

const changeSchema = z.object({
  id: z.uuid(),
  server: z.string(),
  context: z.uuid().describe('The run, MCP session or REST call that made it'),
  principal: principalSchema,
  path: z.string(),
  creates: z.boolean().describe('The file did not exist before, so reverting deletes it'),
  diff: z.string().describe('A unified diff, cut at 100,000 characters. Players may have written parts of it.'),
  status: statusSchema,
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type Change = z.infer<typeof changeSchema>;

/** The servers that the caller may see; null is all. */
const servers = z.array(z.string()).nullable();

export const changeQuerySchema = z.strictObject({
  server: z.string().max(32).optional(),
  status: statusSchema.optional(),
  context: z.uuid().optional().describe("A run's id"),
  ...pageQuery,
});

export const listChanges = defineRequest({
  service,
  name: 'list-changes',
  effect: 'read',
  input: changeQuerySchema.extend({ servers }),
  output: pageOf(changeSchema),
});

export const getChange = defineRequest({
  service,
  name: 'get-change',
  effect: 'read',
  input: z.object({ id: z.uuid(), servers }),
  output: changeSchema,
});

export const decideChange = defineRequest({
  service,
  name: 'decide-change',
  needsWorkspace: true,
  effect: 'write',
  input: z.object({ id: z.uuid(), decision: z.enum(['apply', 'revert', 'reject']), by: z.string() }),
  output: changeSchema,
});
