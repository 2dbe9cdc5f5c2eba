import { z } from 'zod';
import { failureSchema } from './failure.ts';
import { defineEvent, defineNews, defineRequest } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { principalSchema } from './principal.ts';

const service = 'agent-orchestrator';

export const MAX_PROMPT_LENGTH = 32_767;

export const runStatusSchema = z.enum(['queued', 'running', 'done', 'failed', 'cancelled', 'interrupted']);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const RUN_MODES = ['api', 'mcp', 'code'] as const;
/** The companion's runs: an answer to one line of chat, and one attempt at a task. Only players' chat starts them. */
export const BRAIN_MODES = ['chat-brain', 'game-brain'] as const;
const ALL_MODES = [...RUN_MODES, ...BRAIN_MODES] as const;
const runModeSchema = z.enum(ALL_MODES);
export type RunMode = z.infer<typeof runModeSchema>;

export const usageSchema = z.object({
  inputTokens: z.number().describe('Input that was neither read from the cache nor written to it'),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  totalTokens: z.number().describe('The sum of the four'),
});
export type Usage = z.infer<typeof usageSchema>;

const stepSchema = z.object({
  index: z.number(),
  turn: z.number(),
  at: z.iso.datetime(),
  kind: z.enum(['text', 'model', 'tool']).describe('A block of text, a finished model call, or a tool call'),
  text: z.string().optional(),
  stopReason: z.string().optional(),
  usage: usageSchema.optional(),
  tool: z.string().optional(),
  input: z.unknown().optional(),
  result: z.unknown().optional(),
  error: failureSchema.optional(),
  durationMs: z.number().optional(),
});
export type Step = z.infer<typeof stepSchema>;

const runSummarySchema = z.object({
  id: z.uuid(),
  server: z.string(),
  mode: runModeSchema,
  directory: z.string().nullable(),
  prompt: z.string(),
  principal: principalSchema,
  player: z.string().nullable(),
  follows: z.uuid().nullable().describe('The run whose conversation it went on with'),
  conversation: z.uuid().describe("The id of its conversation's first run"),
  status: runStatusSchema,
  reply: z.string().nullable().describe("The model's last words, with hidden text put back"),
  error: failureSchema.nullable(),
  usage: usageSchema,
  createdAt: z.iso.datetime(),
  startedAt: z.iso.datetime().nullable(),
  finishedAt: z.iso.datetime().nullable(),
  confidential: z.boolean().describe('It has been shown what only operators may know, such as history'),
  withheld: z
    .boolean()
    .optional()
    .describe("True where a viewer is not shown the words of a companion's or a confidential run"),
});
export type RunSummary = z.infer<typeof runSummarySchema>;

export const runSchema = runSummarySchema.extend({
  steps: z.array(stepSchema),
  texts: z.record(z.string(), z.string()).describe('The text behind each tag in the steps. Players wrote it.'),
});
export type Run = z.infer<typeof runSchema>;

export const runRequestSchema = z.strictObject({
  prompt: z.string().trim().min(1).max(MAX_PROMPT_LENGTH),
  mode: z.enum(RUN_MODES).default('api').describe('`mcp` and `code` run through Claude Code'),
  directory: z
    .string()
    .min(1)
    .max(4_096)
    .optional()
    .describe('For `code`: one of `directories`, by its path or last name'),
  player: z.string().min(1).max(17).optional().describe('The player that "me" means, who also sees the replies'),
  follows: z.uuid().optional().describe('A run of the same token, whose conversation this one goes on with'),
});

/** Answers once the run is stored. */
export const startRun = defineRequest({
  service,
  name: 'start-run',
  effect: 'write',
  input: runRequestSchema.extend({ principal: principalSchema }),
  output: z.object({ id: z.uuid() }),
});

/** The servers that the caller may see; null is all. */
const servers = z.array(z.string()).nullable();

export const runQuerySchema = z.strictObject({
  server: z.string().max(32).optional(),
  status: runStatusSchema.optional(),
  conversation: z.uuid().optional().describe("The id of a conversation's first run"),
  mode: z
    .string()
    .max(100)
    .refine(
      (modes) => modes.split(',').every((mode) => runModeSchema.safeParse(mode).success),
      `expected some of ${ALL_MODES.join(', ')}, with commas between`,
    )
    .optional()
    .describe("Modes with commas between: `api,mcp,code` leaves the companion's out, `chat-brain,game-brain` is those"),
  ...pageQuery,
});

export const listRuns = defineRequest({
  service,
  name: 'list-runs',
  effect: 'read',
  input: runQuerySchema.extend({ servers }),
  output: pageOf(runSummarySchema),
});

export const getRun = defineRequest({
  service,
  name: 'get-run',
  effect: 'read',
  input: z.object({ id: z.uuid(), servers }),
  output: runSummarySchema,
});

/** A run's steps can outgrow one message, so they come in pages, each with the texts of its own tags. */
export const listRunSteps = defineRequest({
  service,
  name: 'list-run-steps',
  effect: 'read',
  input: z.object({ id: z.uuid(), ...pageQuery }),
  output: pageOf(z.object({ step: stepSchema, texts: z.record(z.string(), z.string()) })),
});

export const cancelRun = defineRequest({
  service,
  name: 'cancel-run',
  effect: 'write',
  input: z.object({ id: z.uuid(), servers }),
  output: runSummarySchema,
});

/** Tells the replica that holds a run to stop it. Its next lease renewal would find that out too. */
export const runCancelled = defineNews('run-cancelled', z.object({ id: z.uuid() }));

export const runProgress = defineNews(
  'run',
  z.object({
    id: z.uuid(),
    mode: runModeSchema,
    status: runStatusSchema,
    bot: z.string().optional().describe("As a companion's run begins: its bot, unless that is the first"),
    step: stepSchema.optional(),
    confidential: z.boolean().optional(),
  }),
);

export const runFinished = defineEvent('run-finished', z.object({ id: z.uuid(), status: runStatusSchema }));
