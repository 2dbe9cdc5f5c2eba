import { z } from 'zod';
import { defineEvent, defineRequest } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { runStatusSchema } from './runs.ts';

const traceSchema = z.object({
  fingerprint: z.string().max(64).describe('Equal for traces with the same classes and top frames'),
  exception: z.string().describe('The class of the root cause'),
  message: z.string().describe("The root cause's message. A player may have written it."),
  source: z.string().nullable().describe('The plugin or mod, when the trace names one'),
  trace: z.string().describe('The first occurrence, without IP addresses and passwords'),
});

/** One or more occurrences of an error, since the last report of it. */
export const errorCaught = defineEvent(
  'error-caught',
  traceSchema.extend({ reportId: z.uuid(), count: z.number().int().min(1), at: z.iso.datetime() }),
);

export const errorQuerySchema = z.strictObject(pageQuery);

export const listErrors = defineRequest({
  service: 'agent-orchestrator',
  name: 'list-errors',
  effect: 'read',
  input: errorQuerySchema,
  output: pageOf(
    traceSchema.extend({
      id: z.uuid(),
      count: z.number(),
      firstSeenAt: z.iso.datetime(),
      lastSeenAt: z.iso.datetime(),
      triage: z.enum(['off', 'waiting', 'started']).describe('`off`: triage was not set up when it first occurred'),
      run: z.uuid().nullable().describe('Its triage run'),
      runStatus: runStatusSchema.nullable().describe('Null if there is no such run, or no longer'),
    }),
  ),
});
