import { z } from 'zod';
import type { Tokens, Turn } from './conversation.ts';
import { estimateTokens, inputOf } from './openai-style.ts';

const count = z.number().int().min(0).max(1e9).nullish().catch(null);

const functionCall = z.object({
  type: z.literal('function_call'),
  call_id: z.string(),
  name: z.string(),
  arguments: z.unknown().optional(),
});
const message = z.object({
  type: z.literal('message'),
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
});

const responseSchema = z.object({
  status: z.enum(['completed', 'incomplete']),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(z.looseObject({ type: z.string() })),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .nullish(),
});

const ENDS = new Map<string, Turn['end']>([
  ['max_output_tokens', 'cut_off'],
  ['content_filter', 'refused'],
]);

export interface ModelResponse {
  turn: Turn;
  text: string;
  /** The turn as it goes back in the next request. */
  items: object[];
  tokens: Tokens;
}

/** Reads the last state of a response of the Responses API. Undefined if it is none, or failed. */
export function readResponse(body: unknown, requestBytes: number): ModelResponse | undefined {
  const parsed = responseSchema.safeParse(body);
  if (!parsed.success) return undefined;
  const { status, incomplete_details: details, output, usage } = parsed.data;
  const parts = output.flatMap((item) => message.safeParse(item).data?.content ?? []);
  const text = parts
    .flatMap((part) => part.text ?? [])
    .join('\n')
    .trim();
  const asked = output.flatMap((item) => functionCall.safeParse(item).data ?? []);
  const stopReason = details?.reason ?? status;

  let end: Turn['end'] = asked.length > 0 ? 'tools' : 'done';
  if (asked.length < output.filter(({ type }) => type === 'function_call').length) end = 'malformed';
  if (status === 'incomplete') end = ENDS.get(stopReason) ?? 'malformed';
  if (parts.some(({ type }) => type === 'refusal')) end = 'refused';
  const calls = asked.map((call) => ({ id: call.call_id, name: call.name, input: inputOf(call.arguments) }));
  // The API takes reasoning back only with the item that followed it, and a call only with its result.
  const isWhole = end === 'tools' || (end === 'done' && text !== '');
  const words = text === '' ? [] : [{ role: 'assistant', content: text }];

  const input = usage?.input_tokens ?? estimateTokens(requestBytes);
  const read = Math.min(input, usage?.input_tokens_details?.cached_tokens ?? 0);
  const written = Math.min(input - read, usage?.input_tokens_details?.cache_write_tokens ?? 0);
  return {
    turn: { end, stopReason, calls: end === 'tools' ? calls : [] },
    text,
    items: isWhole ? output : words,
    tokens: {
      inputTokens: input - read - written,
      outputTokens: usage?.output_tokens ?? estimateTokens(Buffer.byteLength(JSON.stringify(output))),
      cacheReadTokens: read,
      cacheWriteTokens: written,
    },
  };
}
