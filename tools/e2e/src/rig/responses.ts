// The stand-in model's third wire format, OpenAI's Responses API, with its rules for a client that stores nothing there.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { PICKY_MODEL, resultBlock } from './completions.ts';
import { type Block, type ModelRequest, partsOf } from './model-rules.ts';

export interface Item {
  type?: string;
  id?: string;
  role?: string;
  content?: string | { type: string; text?: string; refusal?: string }[];
  call_id?: string;
  output?: string | object[];
  encrypted_content?: string;
  [field: string]: unknown;
}

export interface ResponsesRequest {
  model: string;
  instructions?: string;
  input: Item[];
  include?: string[];
  max_output_tokens?: number;
  tools?: { type: string; name?: string; parameters?: Record<string, unknown>; strict?: boolean }[];
}

/** A model of this id does not reason. */
export const PLAIN_MODEL = 'plain';

const FIELDS = [
  ...['model', 'instructions', 'input', 'include', 'max_output_tokens', 'tools', 'tool_choice', 'store', 'stream'],
  ...['reasoning', 'temperature', 'parallel_tool_calls', 'service_tier', 'text'],
];

export function refusedByModel(request: ResponsesRequest): string | null {
  if (request.model === PLAIN_MODEL && request.include) return 'Encrypted content is not supported with this model.';
  const isRefused = request.model === PICKY_MODEL && 'temperature' in request;
  return isRefused ? "Unsupported parameter: 'temperature' is not supported with this model." : null;
}

/** `sent` has the output of each response that the stand-in gave. */
export function brokenResponsesRule(request: ResponsesRequest, sent: Item[][]): string | null {
  const { input, tools = [] } = request;
  const unknown = Object.keys(request).find((field) => !FIELDS.includes(field));
  if (unknown) return `Unknown parameter: '${unknown}'.`;
  if ((request.max_output_tokens ?? 16) < 16) return 'max_output_tokens is below the minimum of 16';
  for (const { type, name, parameters, strict } of tools) {
    if (type !== 'function' || !name || parameters?.type !== 'object')
      return "Missing required parameter: 'tools[].name'.";
    if (strict !== false) return `${name} is strict, so each of its properties must be required`;
  }
  for (const [index, item] of input.entries()) {
    const output = sent.find((items) => items.some(({ id }) => id === item.id)) ?? [];
    if (item.id && !output.some((given) => isDeepStrictEqual(given, item)))
      return `input.${index} is not as it was sent`;
    if (item.type === 'reasoning' && !item.encrypted_content) return `Item with id '${item.id}' not found.`;
    if (item.type === 'reasoning' && (!output[1] || input[index + 1]?.id !== output[1].id))
      return `Item '${item.id}' of type 'reasoning' was provided without its required following item.`;
    if (output[0]?.type === 'reasoning' && !input.some(({ id }) => id === output[0]?.id))
      return `Item '${item.id}' was provided without its required 'reasoning' item.`;
    const pair = input.filter(({ call_id }) => call_id === item.call_id).map(({ type }) => type);
    if (item.call_id && pair.join() !== 'function_call,function_call_output')
      return `No tool output found for function call ${item.call_id}.`;
  }
  return null;
}

/** The request in the shape of the Messages API, so that one script and one assertion serve every format. */
export function fromResponsesRequest({ input, instructions, tools, ...fields }: ResponsesRequest): ModelRequest {
  const messages: ModelRequest['messages'] = [];
  for (const { role: given, content, call_id, output } of input) {
    const role = given === 'user' || output !== undefined ? 'user' : 'assistant';
    if (messages.at(-1)?.role !== role) messages.push({ role, content: [] });
    const result = output === undefined ? undefined : partsOf(output);
    if (result)
      messages
        .at(-1)
        ?.content.push({ ...resultBlock(call_id, result.content), ...(result.images && { images: result.images }) });
    if (typeof content === 'string') messages.at(-1)?.content.push({ type: 'text', text: content });
  }
  return {
    max_tokens: fields.max_output_tokens ?? 0,
    ...fields,
    system: [{ type: 'text', text: instructions }],
    tools: tools?.map(({ name = '', parameters }) => ({ name, input_schema: parameters })),
    messages,
  };
}

export function outputOf(blocks: Block[], stopReason: string | undefined, request: ResponsesRequest): Item[] {
  const secret = request.include?.includes('reasoning.encrypted_content') && { encrypted_content: randomUUID() };
  const reasoning = { type: 'reasoning', id: `rs_${randomUUID()}`, summary: [], ...secret };
  const items = blocks.map(({ type, name, input, text }): Item => {
    const id = randomUUID();
    if (type === 'tool_use') {
      const written = typeof input === 'string' ? input : JSON.stringify(input);
      return { type: 'function_call', id: `fc_${id}`, call_id: `call_${id}`, name, arguments: written };
    }
    const part = stopReason === 'refusal' ? { type: 'refusal', refusal: text } : { type: 'output_text', text };
    return { type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content: [part] };
  });
  return request.model === PLAIN_MODEL ? items : [reasoning, ...items];
}

export function eventsOf(output: Item[], stopReason: string | undefined, breaksOff?: boolean): [string, object][] {
  const [status, extra] = breaksOff
    ? ['failed', { error: { code: 'server_error', message: 'Overloaded' } }]
    : stopReason === 'max_tokens'
      ? ['incomplete', { incomplete_details: { reason: 'max_output_tokens' } }]
      : ['completed', {}];
  const usage = { input_tokens: 180, output_tokens: 20, input_tokens_details: { cached_tokens: 60 } };
  return [
    ['response.created', { response: { object: 'response', status: 'in_progress', output: [] } }],
    ...output.map((item, index): [string, object] => ['response.output_item.done', { output_index: index, item }]),
    [`response.${status}`, { response: { object: 'response', status, output, usage, ...extra } }],
  ];
}
