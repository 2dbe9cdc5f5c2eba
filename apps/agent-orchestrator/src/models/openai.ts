import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { jsonSchemasOf } from '@lodewright/tools';
import { ApiError, withRetries } from './api-error.ts';
import { type Completion, readCompletion } from './completion.ts';
import type { ConversationOptions, Conversation, Provider, ToolAnswer, Turn, TurnListener } from './conversation.ts';

const DEFAULT_URL = 'https://api.openai.com/v1';
const NOT_FOUND_HINT = ', and that base-url is complete: most end in /v1';
const ANSWER_WITHIN_MS = 300_000;
const MAX_ANSWER_BYTES = 16_000_000;

/** Fields that some endpoints refuse by name. In place of `max_tokens` they want `max_completion_tokens`. */
const REFUSABLE = {
  temperature: /temperature/i,
  parallel_tool_calls: /parallel_tool_calls/,
  max_tokens: /max_completion_tokens/,
};

/** What each endpoint and model has refused, so that it costs one failed request and not one a turn. */
const refusedFields = new Map<string, Set<string>>();

async function bodyOf(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > MAX_ANSWER_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

/** Chat Completions, as OpenAI, DeepSeek, Ollama, OpenRouter and vLLM speak it. Answers are not streamed. */
class OpenAiConversation implements Conversation {
  private readonly url: URL;
  private readonly refused: Set<string>;
  private readonly tools: object[];
  private readonly messages: object[];

  constructor(
    readonly settings: ModelSettings,
    private readonly apiKey: string,
    private readonly options: ConversationOptions,
  ) {
    this.url = new URL(settings['base-url'] ?? DEFAULT_URL);
    // A bare host gets /v1, which most servers need and the others accept.
    const base = this.url.pathname.replace(/\/$/, '').replace(/\/chat\/completions$/, '');
    this.url.pathname = `${this.url.pathname === '/' ? '/v1' : base}/chat/completions`;
    const endpoint = `${this.url.href} ${settings.model}`;
    this.refused = refusedFields.get(endpoint) ?? new Set();
    refusedFields.set(endpoint, this.refused);
    this.tools = options.tools.map((tool) => ({
      type: 'function',
      function: { name: tool.name, description: tool.description, parameters: jsonSchemasOf(tool).input },
    }));
    this.messages = [
      { role: 'system', content: options.system },
      { role: 'user', content: options.prompt },
    ];
  }

  async next(listener: TurnListener): Promise<Turn> {
    const { turn, text, message, tokens } = await withRetries(this.settings, this.apiKey, listener, () =>
      this.ask(listener.signal),
    );
    if (text !== '' || turn.calls.length > 0) this.messages.push(message);
    if (text !== '') listener.onText(text);
    await listener.onTokens(tokens);
    return turn;
  }

  answer(answers: ToolAnswer[], words?: string): void {
    const results = answers.map(({ id, content, isError }) => ({
      role: 'tool',
      tool_call_id: id,
      // This format has no flag for a failed call.
      content: isError ? `{"error":${content}}` : content,
    }));
    const last = results.at(-1);
    // Some chat templates refuse a user's message straight after a tool's, and some drop the reasoning before it.
    if (last && words) last.content += `\n\n${words}`;
    this.messages.push(...(last ? results : [{ role: 'user', content: words }]));
  }

  private request(): Record<string, unknown> {
    const { settings, options, refused, tools, messages } = this;
    return {
      model: settings.model,
      [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: options.maxTokens,
      ...(settings.temperature !== null && !refused.has('temperature') && { temperature: settings.temperature }),
      ...(options.oneCallATurn && !refused.has('parallel_tool_calls') && { parallel_tool_calls: false }),
      ...settings['extra-body'],
      stream: false,
      tools: tools.length > 0 ? tools : undefined,
      messages,
    };
  }

  private async ask(signal: AbortSignal): Promise<Completion> {
    const refusedBefore = new Set(this.refused);
    const request = this.request();
    const json = JSON.stringify(request);
    const { response, body } = await this.post(json, signal);
    const { status, headers } = response;
    const completion = response.ok ? readCompletion(body, Buffer.byteLength(json)) : undefined;
    if (completion) return completion;

    if (status === 400 || status === 422) {
      const said = JSON.stringify(body ?? '');
      if (/context[ _](length|window)/i.test(said)) {
        const fix = "Ask for less at a time, lower agent.max-tokens, or raise the server's context length.";
        throw new Failure('context_full', `The run outgrew the model's context window. ${fix}`);
      }
      const [field] =
        Object.entries(REFUSABLE).find(
          ([name, sign]) => name in request && !refusedBefore.has(name) && sign.test(said),
        ) ?? [];
      if (field) return (this.refused.add(field), this.ask(signal));
    }
    if (!response.ok) throw new ApiError(status, body, headers.get('retry-after'), NOT_FOUND_HINT);
    // OpenRouter sends 200 before it has the answer, and then puts the real status in the body.
    const code = (body as { error?: { code?: unknown } } | null | undefined)?.error?.code;
    const inBody = typeof code === 'number' ? code : body ? 'in mid-answer' : 'unreachable';
    throw new ApiError(inBody, body, null, NOT_FOUND_HINT);
  }

  private async post(json: string, signal: AbortSignal): Promise<{ response: Response; body: unknown }> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), ANSWER_WITHIN_MS);
    try {
      const response = await fetch(this.url, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(this.apiKey && { authorization: `Bearer ${this.apiKey}` }) },
        body: json,
        redirect: 'manual',
        signal: AbortSignal.any([signal, late.signal]),
      });
      return { response, body: await bodyOf(response) };
    } catch {
      throw new ApiError('unreachable');
    } finally {
      clearTimeout(timer);
    }
  }
}

export const openai: Provider = {
  start: (settings, apiKey, options) => new OpenAiConversation(settings, apiKey, options),
  listModels(settings, apiKey) {
    const url = new URL(settings['base-url'] ?? DEFAULT_URL);
    url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '')}/models`;
    return { url, headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }) } };
  },
};
