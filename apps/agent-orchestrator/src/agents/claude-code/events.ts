import { Failure } from '@lodewright/contracts';
import { z } from 'zod';
import type { Tokens } from '../../models/conversation.ts';

const count = z.number().int().min(0).catch(0);

const tokensSchema = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  })
  .transform((usage): Tokens => ({
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cacheReadTokens: usage.cache_read_input_tokens,
    cacheWriteTokens: usage.cache_creation_input_tokens,
  }))
  .optional();

const blockSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.object({ file_path: z.string().optional(), path: z.string().optional() }).optional().catch({}),
  tool_use_id: z.string().optional(),
  is_error: z.boolean().optional(),
});
export type Block = z.infer<typeof blockSchema>;

const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean().default(false),
  result: z.string().default(''),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullish(),
  usage: tokensSchema,
});
export type Result = z.infer<typeof resultSchema>;

const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('system'),
    subtype: z.string(),
    mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).default([]),
    error_status: z.number().nullish(),
  }),
  z.object({
    type: z.literal('assistant'),
    message: z.object({
      id: z.string(),
      model: z.string().default('unknown'),
      content: z.array(blockSchema),
      usage: tokensSchema,
    }),
  }),
  z.object({ type: z.literal('user'), message: z.object({ content: z.array(blockSchema) }) }),
  resultSchema,
]);
export type ClaudeEvent = z.infer<typeof eventSchema>;

/** One line of `stream-json`. Undefined for anything else, since new versions add kinds of events. */
export function parseEvent(line: string): ClaudeEvent | undefined {
  try {
    return eventSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

export const notLoggedIn = (): Failure =>
  new Failure(
    'claude_not_logged_in',
    'Claude Code is not logged in. Run "claude setup-token" and put the token in claude-code.oauth-token, or log in as the user that runs Lodewright.',
  );

/** A refused login ends with the subtype `success`, so `is_error` decides. */
export function failureOf(
  result: Result,
  maxTurns: number,
  withoutSecrets: (text: string) => string,
): Failure | undefined {
  if (result.subtype === 'error_max_turns')
    return new Failure('max_turns', `Stopped after ${maxTurns} turns. Ask for less, or raise claude-code.max-turns.`);
  if (!result.is_error && result.subtype === 'success') return undefined;
  const words = result.result || result.errors.join(' ') || result.subtype;
  if (result.api_error_status === 401 || /not logged in|\/login|failed to authenticate|invalid api key/i.test(words))
    return notLoggedIn();
  return new Failure('claude_failed', `Claude Code failed: ${withoutSecrets(words).slice(0, 300)}`);
}
