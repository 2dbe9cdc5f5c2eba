import { z } from 'zod';
import { defineRequest } from './messages.ts';
import { principalSchema } from './principal.ts';

export const SELFTEST_CHECKS = [
  'feedback',
  'edit',
  'block-data',
  'region',
  'undo',
  'log',
  'join',
  'chat',
  'sight',
  'walk',
  'dig',
  'craft',
  'clean-up',
] as const;

const resultSchema = z.object({
  check: z.enum(SELFTEST_CHECKS),
  status: z.enum(['passed', 'failed', 'skipped']),
  message: z.string().describe('What it saw, or why it failed or was skipped'),
  ms: z.number(),
});
export type CheckResult = z.infer<typeof resultSchema>;

/** It holds no secret, address, path or player's text, so that it can be pasted into a bug report. */
export const selftestSchema = z.object({
  status: z.enum(['running', 'done']).describe('While it is `running`, ask again'),
  checks: z.array(resultSchema),
  server: z.object({
    version: z.string().nullable(),
    kind: z.enum(['vanilla', 'bukkit']).nullable().describe('Fabric and Forge count as vanilla, and Paper as bukkit'),
    hasFolder: z.boolean(),
    botAlone: z.boolean().optional(),
    roundTripMs: z.number(),
  }),
});
export type Selftest = z.infer<typeof selftestSchema>;

/** Starts the self-test, or waits on for the one that is under way. */
export const runSelftest = defineRequest({
  service: 'mc-connector',
  name: 'run-selftest',
  effect: 'write',
  timeoutMs: 53_000,
  input: z.object({ principal: principalSchema }),
  output: selftestSchema,
});
