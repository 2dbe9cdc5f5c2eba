import { z } from 'zod';
import { defineRequest, nothing } from './messages.ts';

// What any replica of agent-orchestrator asks of one that has `directories` and Claude Code.
const ofWorkspace = { service: 'agent-orchestrator', needsWorkspace: true } as const;

export const takeRuns = defineRequest({
  ...ofWorkspace,
  name: 'take-runs',
  effect: 'read',
  input: nothing,
  output: nothing,
});

/** Has a schematic sent to the server's connector, which keeps it under the id. */
export const sendSchematicFile = defineRequest({
  ...ofWorkspace,
  name: 'send-schematic-file',
  effect: 'read',
  timeoutMs: 20_000,
  input: z.object({ file: z.string() }),
  output: z.object({ id: z.uuid() }),
});

export const installClaudeCode = defineRequest({
  ...ofWorkspace,
  name: 'install-claude-code',
  effect: 'write',
  input: z.object({ player: z.string() }),
  output: nothing,
});
