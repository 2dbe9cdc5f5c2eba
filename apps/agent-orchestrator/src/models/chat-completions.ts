import type { ModelSettings } from '@lodewright/config';
import { ApiError } from './api-error.ts';
import { type Completion, readCompletion, REASONING_FIELDS } from './completion.ts';
import type { Conversation, ConversationOptions, ToolAnswer, Turn, TurnListener } from './conversation.ts';
import { type Attempt, Endpoint } from './endpoint.ts';
import { OllamaContext } from './ollama-context.ts';
import { baseUrlOf, NOT_FOUND_HINT, outputOf } from './openai-style.ts';
import { dataUrlOf, PICTURE_LEFT_OUT, weightOf } from './pictures.ts';

/** In place of `max_tokens`, those that refuse it want `max_completion_tokens`. */
const REFUSABLE = {
  temperature: /temperature/i,
  parallel_tool_calls: /parallel_tool_calls/,
  max_tokens: /max_completion_tokens/,
};

/** Chat Completions, as DeepSeek, Gemini, llama.cpp, Ollama, OpenRouter and vLLM speak it. Answers are not streamed. */
export class ChatCompletionsConversation implements Conversation {
  private readonly url: URL;
  private readonly headers: Record<string, string>;
  private readonly endpoint: Endpoint;
  private readonly ollama: OllamaContext;
  private readonly tools: object[];
  private readonly messages: Record<string, unknown>[];
  /** By the message that they follow. A tool's own message takes only text. */
  private readonly pictures = new Map<unknown, string[]>();

  constructor(
    readonly settings: ModelSettings,
    apiKey: string,
    private readonly options: ConversationOptions,
  ) {
    this.url = baseUrlOf(settings);
    this.url.pathname += '/chat/completions';
    this.headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    this.endpoint = new Endpoint(settings, apiKey, options.maxTokens, REFUSABLE);
    this.ollama = new OllamaContext(this.url, this.headers, settings.model);
    this.tools = options.tools.map((tool) => ({ type: 'function', function: tool }));
    this.messages = [
      { role: 'system', content: options.system },
      { role: 'user', content: options.prompt },
    ];
  }

  async next(listener: TurnListener): Promise<Turn> {
    const { turn, text, message } = await this.endpoint.ask(listener, async (attempt) => {
      const completion = await this.ask(attempt);
      await listener.onTokens(completion.tokens);
      if (completion.isOllama) {
        const tokens = completion.tokens.inputTokens + completion.tokens.cacheReadTokens;
        await this.ollama.requireFit({ bytes: this.promptBytes(), tokens }, attempt.fetch);
      }
      return completion;
    });
    if (text !== '' || turn.calls.length > 0) this.messages.push(message);
    if (text !== '') listener.onText(text);
    return turn;
  }

  answer(answers: ToolAnswer[], words?: string): void {
    this.messages.push(
      ...answers.map((answer) => ({ role: 'tool', tool_call_id: answer.id, content: outputOf(answer) })),
    );
    const last = this.messages.at(-1);
    const pictures = answers.flatMap(({ png }) => png ?? []);
    if (pictures.length > 0) this.pictures.set(last, pictures);
    this.endpoint.hasPictures = this.pictures.size > 0;
    if (!words) return;
    // Some chat templates refuse a user's message after any but the model's, and some drop the reasoning before it.
    if (last && last.role !== 'assistant') last.content = `${last.content as string}\n\n${words}`;
    else this.messages.push({ role: 'user', content: words });
  }

  private history(takesPictures: boolean): object[] {
    return this.messages.flatMap((message) => {
      const images = this.pictures
        .get(message)
        ?.map((png) => ({ type: 'image_url', image_url: { url: dataUrlOf(png) } }));
      if (!images) return [message];
      if (!takesPictures) return [{ ...message, content: `${message.content as string}\n\n${PICTURE_LEFT_OUT}` }];
      // Mistral refuses a user's message straight after a tool's.
      const content = [{ type: 'text', text: 'The pictures of those results:' }, ...images];
      return [message, { role: 'assistant', content: 'Show me the pictures.' }, { role: 'user', content }];
    });
  }

  /** Without the reasoning, which a chat template may leave out. */
  private promptBytes(): number {
    const shown = (key: string, value: unknown): unknown => (REASONING_FIELDS.includes(key) ? undefined : value);
    return Buffer.byteLength(JSON.stringify([this.tools, this.messages], shown));
  }

  private request({ maxTokens, refused }: Attempt): Record<string, unknown> {
    const { settings, options, tools } = this;
    return {
      model: settings.model,
      [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
      ...(settings.temperature !== null && !refused.has('temperature') && { temperature: settings.temperature }),
      ...(settings.effort && { reasoning_effort: settings.effort }),
      ...(options.oneCallATurn && !refused.has('parallel_tool_calls') && { parallel_tool_calls: false }),
      ...settings['extra-body'],
      stream: false,
      tools: tools.length > 0 ? tools : undefined,
      messages: this.history(!refused.has('pictures')),
    };
  }

  private async ask(attempt: Attempt): Promise<Completion> {
    const json = JSON.stringify(this.request(attempt));
    const response = await attempt
      .fetch(this.url, {
        method: 'POST',
        headers: this.headers,
        body: json,
        redirect: 'manual',
        signal: attempt.signal,
      })
      .catch(() => undefined);
    if (!response) throw new ApiError('unreachable');
    const body: unknown = await response.json().catch(() => undefined);
    if (!response.ok) throw new ApiError(response.status, body, response.headers.get('retry-after'), NOT_FOUND_HINT);
    const completion = readCompletion(body, weightOf(json));
    if (completion) return completion;
    // OpenRouter sends 200 before it has the answer, and then puts the real status in the body.
    const code = (body as { error?: { code?: unknown } } | null | undefined)?.error?.code;
    const inBody = typeof code === 'number' ? code : body ? 'in mid-answer' : 'unreachable';
    throw new ApiError(inBody, body, null, NOT_FOUND_HINT);
  }
}
