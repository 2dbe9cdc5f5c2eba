import { isDeepStrictEqual } from 'node:util';

export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  thinking?: string;
  signature?: string;
  tool_use_id?: string;
  content?: string;
  /** The pictures that came with a result, in base64, whatever the wire format. */
  images?: string[];
  is_error?: boolean;
  cache_control?: object;
}

export interface ModelRequest {
  model: string;
  max_tokens: number;
  stream?: boolean;
  output_config?: { effort?: string };
  system?: Block[];
  tools?: { type?: string; name: string; input_schema?: Record<string, unknown>; cache_control?: object }[];
  messages: { role: string; content: Block[] }[];
}

/** A model of this id writes at most 8,192 tokens, and none of the next exists. */
export const SMALL_MODEL = 'small';
export const MISSING_MODEL = 'missing';
/** A model of this id has no vision. */
export const BLIND_MODEL = 'blind';

interface Part {
  type: string;
  text?: string;
  source?: { type: string; media_type: string; data: string };
  image_url?: string | { url: string };
}

/** A result's text and its pictures, from the parts of any of the three formats. A malformed picture is an empty one. */
export function partsOf(content: string | object[]): { content: string; images?: string[] } {
  if (typeof content === 'string') return { content };
  const [first, ...rest] = content as Part[];
  const imageIn = ({ source, image_url: url }: Part): string =>
    source?.type === 'base64' && source.media_type === 'image/png'
      ? source.data
      : (/^data:image\/png;base64,(.+)$/.exec(typeof url === 'object' ? url.url : (url ?? ''))?.[1] ?? '');
  return { content: first?.text ?? '', images: rest.filter(({ type }) => type.includes('image')).map(imageIn) };
}

export const imagesIn = ({ messages }: ModelRequest): string[] =>
  messages.flatMap(({ content }) => content.flatMap(({ images }) => images ?? []));

/** What the Messages API would answer 400 to. `sent` has each assistant turn that the stand-in gave. */
export function brokenRule(request: ModelRequest, raw: string, sent: Block[][]): string | null {
  const { messages, tools = [] } = request;
  for (const key of ['temperature', 'top_p', 'top_k']) if (key in request) return `${key} is not supported`;
  if (!request.model || !Number.isInteger(request.max_tokens)) return 'model and max_tokens are required';
  if (!/^(low|medium|high|xhigh|max)$/.test(request.output_config?.effort ?? 'low')) return 'effort is not valid';
  if ('tool_choice' in request && tools.length === 0) return 'tool_choice needs tools';
  if (messages[0]?.role !== 'user') return 'the first message must be from the user';
  if (raw.split('"cache_control":').length - 1 > 4) return 'at most 4 blocks may have cache_control';
  if (/(?<!\\)\\ud[89ab]\w\w(?!\\ud[c-f])/i.test(raw)) return 'the body is not valid JSON: no low surrogate';
  if (new Set(tools.map(({ name }) => name)).size < tools.length) return 'tool names must be unique';
  for (const { type, name, input_schema: schema } of tools) {
    if (type === 'text_editor_20250728' && name === 'str_replace_based_edit_tool' && !schema) continue;
    if (type || !schema) return `${name} has an unknown type, or no schema`;
    if (!/^[\w-]{1,64}$/.test(name)) return `${name} is not a valid tool name`;
    if (schema.type !== 'object' || schema.anyOf || schema.oneOf || schema.allOf)
      return `${name} needs a plain object schema`;
  }
  for (const [index, { role, content }] of messages.entries()) {
    if (content.length === 0) return `messages.${index} is empty`;
    if (content.some((block) => block.type === 'text' && !block.text?.trim()))
      return `messages.${index} has empty text`;
    if (role === 'assistant' && !sent.some((turn) => isDeepStrictEqual(turn, content)))
      return `messages.${index} is not the turn as it was sent`;
    if (content.some(({ type, signature }) => type === 'thinking' && !signature))
      return `messages.${index} has no signature`;
    const asked = content.flatMap((block) => (block.type === 'tool_use' ? [block.id] : []));
    const answered = (messages[index + 1]?.content ?? []).flatMap((block) => block.tool_use_id ?? []);
    if (asked.join() !== answered.join()) return `each tool_use of messages.${index} needs its tool_result next`;
  }
  return null;
}
