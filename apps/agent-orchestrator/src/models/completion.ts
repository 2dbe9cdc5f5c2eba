import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Tokens, ToolRequest, Turn } from './conversation.ts';
import { estimateTokens, inputOf } from './openai-style.ts';

const count = z.number().int().min(0).max(1e9).nullish().catch(null);

const toolCall = z.looseObject({
  id: z.string().nullish(),
  function: z.looseObject({ name: z.string(), arguments: z.unknown().optional() }),
});

const completionSchema = z.object({
  system_fingerprint: z.unknown().optional(),
  choices: z.tuple(
    [
      z.object({
        finish_reason: z.string().nullish(),
        message: z.looseObject({
          content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]).nullish(),
          refusal: z.string().nullish(),
          tool_calls: z.array(toolCall).nullish(),
        }),
      }),
    ],
    z.unknown(),
  ),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
      prompt_cache_hit_tokens: count,
    })
    .nullish(),
});

/** DeepSeek answers 400 unless it gets the first back, and OpenRouter needs the last. */
export const REASONING_FIELDS = ['reasoning_content', 'reasoning', 'reasoning_details'];
const ENDS = new Map<string, Turn['end']>([
  ['length', 'cut_off'],
  ['content_filter', 'refused'],
]);
const BROKEN_OFF = ['error', 'insufficient_system_resource'];

export interface Completion {
  turn: Turn;
  text: string;
  /** The turn as it goes back in the next request. */
  message: Record<string, unknown>;
  tokens: Tokens;
  isOllama: boolean;
}

/** A server with no reasoning parser leaves a model's thoughts in its text. */
function withoutThoughts(text: string): string {
  const end = text.lastIndexOf('</think>');
  if (end >= 0) return text.slice(end + '</think>'.length).trim();
  return text.trimStart().startsWith('<think>') ? '' : text.trim();
}

/** Reads a Chat Completions answer. Undefined if it is none, or broke off. */
export function readCompletion(body: unknown, requestBytes: number): Completion | undefined {
  const parsed = completionSchema.safeParse(body);
  if (!parsed.success) return undefined;
  const [{ message, finish_reason }] = parsed.data.choices;
  const stopReason = finish_reason ?? 'none';
  if (BROKEN_OFF.includes(stopReason)) return undefined;

  const content = Array.isArray(message.content)
    ? message.content.map((part) => part.text ?? '').join('')
    : (message.content ?? '');
  const badEnd = message.refusal ? 'refused' : ENDS.get(stopReason);
  const asked = badEnd ? [] : (message.tool_calls ?? []);
  const calls = asked.map((call): ToolRequest => ({
    id: call.id || `call_${randomUUID()}`,
    name: call.function.name,
    input: inputOf(call.function.arguments),
  }));
  const toolCalls = calls.map(({ id, name, input }, index) => ({
    ...asked[index],
    id,
    type: 'function',
    // Some servers parse the history's arguments, and refuse any but an object.
    function: { name, arguments: JSON.stringify(z.looseObject({}).safeParse(input).data ?? {}) },
  }));

  const { usage } = parsed.data;
  const input = usage?.prompt_tokens ?? estimateTokens(requestBytes);
  const cached = Math.min(input, usage?.prompt_tokens_details?.cached_tokens ?? usage?.prompt_cache_hit_tokens ?? 0);
  return {
    // Some servers say `stop` after a tool call. The calls decide.
    turn: { end: badEnd ?? (calls.length > 0 ? 'tools' : 'done'), stopReason, calls },
    text: withoutThoughts(content),
    isOllama: parsed.data.system_fingerprint === 'fp_ollama',
    message: {
      role: 'assistant',
      content: content || (calls.length > 0 ? null : ''),
      ...Object.fromEntries(
        REASONING_FIELDS.flatMap((field) => (message[field] == null ? [] : [[field, message[field]]])),
      ),
      ...(calls.length > 0 && { tool_calls: toolCalls }),
    },
    tokens: {
      inputTokens: input - cached,
      outputTokens: usage?.completion_tokens ?? estimateTokens(Buffer.byteLength(JSON.stringify(message))),
      cacheReadTokens: cached,
      cacheWriteTokens: 0,
    },
  };
}
