import Anthropic, { AnthropicError, APIConnectionError, APIError } from '@anthropic-ai/sdk';
import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { editTool, jsonSchemasOf } from '@lodewright/tools';
import { setTimeout as sleep } from 'node:timers/promises';
import { retryWaitMs } from './back-off.ts';
import type { Brief, Conversation, ToolAnswer, Turn, TurnListener } from './conversation.ts';

const CACHED = { type: 'ephemeral' } as const;
/** The API pings a slow stream, so this much silence is a dead connection. */
const SILENCE_MS = 300_000;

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
function isPassing(error: unknown): boolean {
  if (!(error instanceof APIError)) return error instanceof AnthropicError;
  const status = error.status as number | undefined;
  return status === undefined || status === 408 || status === 409 || status === 429 || status >= 500;
}

export class AnthropicConversation implements Conversation {
  private readonly client: Anthropic;
  private readonly tools: Anthropic.ToolUnion[];
  private readonly messages: Anthropic.MessageParam[];

  constructor(
    private readonly settings: ModelSettings,
    private readonly apiKey: string,
    private readonly brief: Brief,
  ) {
    // Every value is given, since the SDK would otherwise take another address or token from the environment.
    const baseURL = settings['base-url']?.replace(/\/v1\/?$/, '') ?? 'https://api.anthropic.com';
    this.client = new Anthropic({ apiKey, authToken: null, baseURL, maxRetries: 0, logLevel: 'off' });
    this.tools = brief.tools.map((tool, index) => ({
      // The editor is a tool that the API knows, and takes no schema for.
      ...(tool === editTool
        ? ({ type: 'text_editor_20250728', name: 'str_replace_based_edit_tool' } as const)
        : { name: tool.name, description: tool.description, input_schema: jsonSchemasOf(tool).input }),
      ...(index === brief.tools.length - 1 ? { cache_control: CACHED } : {}),
    }));
    this.messages = [{ role: 'user', content: [{ type: 'text', text: brief.prompt }] }];
  }

  async next(listener: TurnListener): Promise<Turn> {
    const message = await this.askUntilAnswered(listener);
    // The API sends empty text blocks at times, and refuses to take them back.
    const content = message.content.filter((block) => block.type !== 'text' || block.text.trim() !== '');
    if (content.length > 0)
      this.messages.push({ role: 'assistant', content: content as Anthropic.ContentBlockParam[] });
    const calls = content
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, input }));
    const stopReason = message.stop_reason ?? 'none';
    const end = (message.stop_reason && ENDS[message.stop_reason]) ?? 'malformed';
    // Some proxies say `end_turn` after a tool call, or the reverse. The blocks decide.
    if (end === 'tools' || end === 'done') return { end: calls.length > 0 ? 'tools' : 'done', stopReason, calls };
    return { end, stopReason, calls: [] };
  }

  answer(answers: ToolAnswer[]): void {
    this.messages.push({
      role: 'user',
      content: answers.map(({ id, content, isError }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content,
        is_error: isError,
      })),
    });
  }

  private async askUntilAnswered(listener: TurnListener): Promise<Anthropic.Message> {
    const saidBefore = new Set<string>();
    for (let attempt = 1; ; attempt++) {
      const said: string[] = [];
      try {
        return await this.ask(listener, (text) => {
          said.push(text);
          if (!saidBefore.has(text)) listener.onText(text);
        });
      } catch (error) {
        listener.signal.throwIfAborted();
        if (error instanceof Failure) throw error;
        const retryAfter =
          error instanceof APIError ? (error.headers as Headers | undefined)?.get('retry-after') : null;
        const waitMs = isPassing(error) ? retryWaitMs(attempt, retryAfter, Math.random()) : null;
        if (waitMs === null) throw this.explain(error);
        for (const text of said) saidBefore.add(text);
        listener.onRetry(waitMs);
        await sleep(waitMs, undefined, { signal: listener.signal });
      }
    }
  }

  private async ask(listener: TurnListener, onText: (text: string) => void): Promise<Anthropic.Message> {
    const stream = this.client.messages.stream(
      {
        model: this.settings.model,
        max_tokens: this.brief.maxTokens,
        system: [{ type: 'text', text: this.brief.system, cache_control: CACHED }],
        tools: this.tools,
        messages: this.historyWithCacheMark(),
      },
      { signal: listener.signal },
    );
    const silence = setTimeout(() => stream.abort(), SILENCE_MS);
    let usage: Anthropic.Usage | undefined;
    stream.on('streamEvent', (_event, snapshot) => {
      silence.refresh();
      usage = snapshot.usage;
    });
    stream.on('contentBlock', (block) => {
      if (block.type === 'text' && block.text.trim() !== '') onText(block.text.trim());
    });
    try {
      return await stream.finalMessage();
    } finally {
      clearTimeout(silence);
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

  private explain(error: unknown): Failure {
    const { model, 'api-key-env': variable } = this.settings;
    if (error instanceof APIConnectionError || !(error instanceof APIError)) {
      return new Failure(
        'model_unreachable',
        "The model's API gave no usable answer. Check the network, and models.agent.base-url.",
      );
    }
    const status = error.status as number | undefined;
    const body = error.error as { error?: { message?: unknown } } | undefined;
    const words = typeof body?.error?.message === 'string' ? body.error.message : 'no reason given';
    const said = `${status ?? 'in mid-answer'}: ${words.replaceAll(this.apiKey, '[key]').slice(0, 300)}`;
    if (status === 401 || status === 403) {
      return new Failure('model_key_refused', `The model's API refused the key (${said}). Check ${variable}.`);
    }
    if (status === 404) {
      return new Failure(
        'model_not_found',
        `The API does not know the model ${model} (${said}). Check models.agent.model.`,
      );
    }
    if (isPassing(error))
      return new Failure('model_busy', `The model's API is busy or down (${said}). Try again later.`);
    return new Failure('model_error', `The model's API refused the request (${said}).`);
  }
}
