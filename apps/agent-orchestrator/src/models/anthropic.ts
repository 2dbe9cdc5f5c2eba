import Anthropic, { AnthropicError, APIConnectionError, APIError } from '@anthropic-ai/sdk';
import type { ModelSettings } from '@lodewright/config';
import { editTool } from '@lodewright/tools';
import { ApiError } from './api-error.ts';
import type { ConversationOptions, Conversation, ToolAnswer, Turn, TurnListener } from './conversation.ts';
import { type Attempt, Endpoint } from './endpoint.ts';
import { asSeenBy } from './pictures.ts';

const DEFAULT_URL = 'https://api.anthropic.com';
const CACHED = { type: 'ephemeral' } as const;

const ENDS: Record<Anthropic.StopReason, Turn['end']> = {
  end_turn: 'done',
  stop_sequence: 'done',
  tool_use: 'tools',
  pause_turn: 'paused',
  max_tokens: 'cut_off',
  refusal: 'refused',
  model_context_window_exceeded: 'context_full',
  schema_enforcement_failed: 'malformed',
};

/** An error inside a stream has no status, and a stream that just breaks off is not an `APIError` at all. */
function asApiError(error: unknown): unknown {
  if (!(error instanceof AnthropicError)) return error;
  if (error instanceof APIConnectionError || !(error instanceof APIError)) return new ApiError('unreachable');
  const { status, headers, error: body } = error as APIError<number | undefined, Headers | undefined, object>;
  return new ApiError(status ?? 'in mid-answer', body, headers?.get('retry-after'));
}

const imageOf = (data: string): Anthropic.ImageBlockParam => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data },
});

export class AnthropicConversation implements Conversation {
  private readonly endpoint: Endpoint;
  private readonly tools: Anthropic.ToolUnion[];
  private readonly messages: Anthropic.MessageParam[];
  /** The calls of a turn that was cut off. The API wants a result for these too. */
  private unrun: ToolAnswer[] = [];

  constructor(
    readonly settings: ModelSettings,
    private readonly apiKey: string,
    private readonly options: ConversationOptions,
  ) {
    this.endpoint = new Endpoint(settings, apiKey, options.maxTokens);
    this.tools = options.tools.map((tool, index) => ({
      // The editor is a tool that the API knows, and takes no schema for.
      ...(tool.name === editTool.name
        ? ({ type: 'text_editor_20250728', name: 'str_replace_based_edit_tool' } as const)
        : { name: tool.name, description: tool.description, input_schema: tool.parameters }),
      ...(index === options.tools.length - 1 ? { cache_control: CACHED } : {}),
    }));
    this.messages = [{ role: 'user', content: [{ type: 'text', text: options.prompt }] }];
  }

  async next(listener: TurnListener): Promise<Turn> {
    const message = await this.askWithRetries(listener);
    // The API sends empty text blocks at times, and refuses to take them back.
    const content = message.content.filter((block) => block.type !== 'text' || block.text.trim() !== '');
    // Nor does it take a turn that was cut off in mid-thought.
    const isMidThought = message.stop_reason === 'max_tokens' && content.at(-1)?.type === 'thinking';
    if (content.length > 0 && !isMidThought)
      this.messages.push({ role: 'assistant', content: content as Anthropic.ContentBlockParam[] });
    const calls = content
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, input }));
    const stopReason = message.stop_reason ?? 'none';
    const end = (message.stop_reason && ENDS[message.stop_reason]) ?? 'malformed';
    // Some proxies say `end_turn` after a tool call, or the reverse. The blocks decide.
    if (end === 'tools' || end === 'done') return { end: calls.length > 0 ? 'tools' : 'done', stopReason, calls };
    if (!isMidThought) this.unrun = calls.map(({ id }) => ({ id, content: '"Not run."', isError: true }));
    return { end, stopReason, calls: [] };
  }

  answer(answers: ToolAnswer[], words?: string): void {
    const results = [...this.unrun.splice(0), ...answers].map(({ id, content, isError, png }) => ({
      type: 'tool_result' as const,
      tool_use_id: id,
      content: png ? [{ type: 'text', text: content } as const, imageOf(png)] : content,
      is_error: isError,
    }));
    this.endpoint.hasPictures ||= answers.some(({ png }) => png);
    this.messages.push({ role: 'user', content: words ? [...results, { type: 'text', text: words }] : results });
  }

  private askWithRetries(listener: TurnListener): Promise<Anthropic.Message> {
    const saidBefore = new Set<string>();
    return this.endpoint.ask(listener, async (attempt) => {
      const said: string[] = [];
      try {
        return await this.ask(attempt, listener, (text) => {
          said.push(text);
          if (!saidBefore.has(text)) listener.onText(text);
        });
      } catch (error) {
        for (const text of said) saidBefore.add(text);
        throw asApiError(error);
      }
    });
  }

  private async ask(
    attempt: Attempt,
    listener: TurnListener,
    onText: (text: string) => void,
  ): Promise<Anthropic.Message> {
    const { apiKey, settings } = this;
    // Every value is given, since the SDK would otherwise take another address or token from the environment.
    const baseURL = settings['base-url']?.replace(/\/v1\/?$/, '') ?? DEFAULT_URL;
    const client = new Anthropic({
      apiKey,
      authToken: null,
      baseURL,
      maxRetries: 0,
      logLevel: 'off',
      fetch: attempt.fetch,
    });
    const stream = client.messages.stream(
      {
        model: settings.model,
        max_tokens: attempt.maxTokens,
        ...(settings.effort && { output_config: { effort: settings.effort as Anthropic.OutputConfig['effort'] } }),
        system: [{ type: 'text', text: this.options.system, cache_control: CACHED }],
        ...(this.tools.length > 0 && { tools: this.tools }),
        ...(this.options.oneCallATurn && { tool_choice: { type: 'auto', disable_parallel_tool_use: true } }),
        messages: asSeenBy(attempt, this.historyWithCacheMark(), 'image', 'text'),
      },
      { signal: attempt.signal },
    );
    let usage: Anthropic.Usage | undefined;
    stream.on('streamEvent', (_event, snapshot) => (usage = snapshot.usage));
    stream.on('contentBlock', (block) => {
      if (block.type === 'text' && block.text.trim() !== '') onText(block.text.trim());
    });
    try {
      return await stream.finalMessage();
    } finally {
      if (usage) {
        await listener.onTokens({
          inputTokens: usage.input_tokens ?? 0,
          outputTokens: usage.output_tokens ?? 0,
          cacheReadTokens: usage.cache_read_input_tokens ?? 0,
          cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
        });
      }
    }
  }

  /** A mark on the newest block caches the whole exchange, so that the next turn pays only for what it adds. */
  private historyWithCacheMark(): Anthropic.MessageParam[] {
    const last = this.messages.at(-1);
    if (last?.role !== 'user' || typeof last.content === 'string') return this.messages;
    const marked = { ...last.content.at(-1), cache_control: CACHED } as Anthropic.ContentBlockParam;
    return [...this.messages.slice(0, -1), { role: 'user', content: [...last.content.slice(0, -1), marked] }];
  }
}
