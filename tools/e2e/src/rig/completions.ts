// The stand-in model's second wire format, Chat Completions, as strict as the strictest of the servers that speak it.
import { randomUUID } from 'node:crypto';
import { type Block, type ModelRequest, partsOf } from './model-rules.ts';

interface Message {
  role: string;
  content: string | object[] | null;
  reasoning_content?: string;
  tool_calls?: { id: string; type: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface CompletionRequest {
  model: string;
  max_tokens?: number;
  messages: Message[];
  tools?: { type: string; function: { name: string; parameters?: Record<string, unknown>; strict?: boolean } }[];
}

/** A model of this id refuses what OpenAI's reasoning models refuse, in their words. */
export const PICKY_MODEL = 'picky';

const FINISH_REASONS: Record<string, string> = { max_tokens: 'length', refusal: 'content_filter', end_turn: 'stop' };

export function refusedField(request: CompletionRequest): string | null {
  if (request.model.startsWith('gpt-') && request.tools)
    return `Function tools with reasoning_effort are not supported for ${request.model} in /v1/chat/completions. Please use /v1/responses instead.`;
  if (request.model !== PICKY_MODEL) return null;
  if ('max_tokens' in request) return "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  const field = ['temperature', 'parallel_tool_calls'].find((name) => name in request);
  return field ? `Unsupported parameter: '${field}' is not supported with this model.` : null;
}

/** `reasonings` has the reasoning of each turn that the stand-in gave. */
export function brokenCompletionRule(request: CompletionRequest, reasonings: Set<string>): string | null {
  const { messages, tools } = request;
  if (!request.model) return 'model is required';
  if (tools?.length === 0) return 'tools must not be empty';
  if (!tools && 'parallel_tool_calls' in request) return 'parallel_tool_calls needs tools';
  for (const { type, function: tool } of tools ?? []) {
    if (type !== 'function' || tool.parameters?.type !== 'object' || tool.strict) return `${tool.name} is not valid`;
    const schema = JSON.stringify(tool.parameters);
    // Gemini refuses the first two, and llama.cpp the last.
    if (/"(exclusiveMinimum|propertyNames)":|"pattern":"(?!\^[^"]*\$")/.test(schema))
      return `${tool.name} has a refused keyword`;
  }
  let unanswered: string[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === 'tool') {
      if (typeof message.content !== 'string') return `messages.${index}: a tool's message takes only text`;
      if (unanswered.shift() !== message.tool_call_id) return `messages.${index} answers no call`;
      continue;
    }
    if (unanswered.length > 0) return `each tool call before messages.${index} needs its result`;
    if (message.role === 'user' && /tool|user/.test(messages[index - 1]?.role ?? '')) return 'roles must alternate';
    if (!message.content && !message.tool_calls?.length) return `messages.${index} is empty`;
    if (
      message.role === 'assistant' &&
      !Array.isArray(messages[index + 1]?.content) &&
      !reasonings.has(message.reasoning_content ?? '')
    )
      return 'reasoning_content must be passed back';
    if (message.tool_calls?.some((call) => !call.function.arguments.startsWith('{'))) return 'arguments are not JSON';
    unanswered = message.tool_calls?.map(({ id }) => id) ?? [];
  }
  return unanswered.length > 0 ? 'each tool call needs its result' : null;
}

export function resultBlock(id: string | undefined, text: string): Block {
  const isError = text.startsWith('{"error":');
  return {
    type: 'tool_result',
    tool_use_id: id,
    is_error: isError,
    content: isError ? text.slice('{"error":'.length, -1) : text,
  };
}

/** The request in the shape of the Messages API, so that one script and one assertion serve every format. */
export function asModelRequest({ messages: given, tools, ...fields }: CompletionRequest): ModelRequest {
  const messages: ModelRequest['messages'] = [];
  const text = (words: unknown): Block[] => (words && typeof words === 'string' ? [{ type: 'text', text: words }] : []);
  for (const [index, { role, content, tool_call_id }] of given.entries()) {
    if (role === 'system' || Array.isArray(given[index + 1]?.content)) continue;
    // The pictures of the last results come in a message of their own.
    if (Array.isArray(content)) {
      Object.assign(messages.at(-1)?.content.at(-1) ?? {}, { images: partsOf(content).images });
      continue;
    }
    if (role !== 'tool') {
      messages.push({ role, content: text(content) });
      continue;
    }
    if (given[index - 1]?.role !== 'tool') messages.push({ role: 'user', content: [] });
    const [result = '', ...words] = (content ?? '').split('\n\n');
    messages.at(-1)?.content.push(resultBlock(tool_call_id, result), ...text(words.join('\n\n')));
  }
  return {
    max_tokens: 0,
    ...fields,
    system: text(given.find(({ role }) => role === 'system')?.content),
    tools: tools?.map(({ function: { name, parameters } }) => ({ name, input_schema: parameters })),
    messages,
  };
}

export function completionOf(blocks: Block[], stopReason: string | undefined, reasonings: Set<string>): object {
  const reasoning = `Let me see. ${randomUUID()}`;
  reasonings.add(reasoning);
  const toolCalls = blocks
    .filter(({ type }) => type === 'tool_use')
    .map(({ name, input }) => ({
      id: `call_${randomUUID()}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    }));
  const message = {
    role: 'assistant',
    content: blocks.flatMap(({ text }) => text ?? []).join('\n') || null,
    reasoning_content: reasoning,
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
  };
  const reason = FINISH_REASONS[stopReason ?? ''] ?? (toolCalls.length > 0 ? 'tool_calls' : 'stop');
  return {
    object: 'chat.completion',
    choices: [{ index: 0, message, finish_reason: reason }],
    usage: { prompt_tokens: 180, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 60 } },
  };
}
