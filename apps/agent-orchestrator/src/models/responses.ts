import type { ModelSettings } from '@lodewright/config';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { ApiError } from './api-error.ts';
import type { Conversation, ConversationOptions, ToolAnswer, Turn, TurnListener } from './conversation.ts';
import { type Attempt, Endpoint } from './endpoint.ts';
import { baseUrlOf, NOT_FOUND_HINT, outputOf } from './openai-style.ts';
import { asSeenBy, dataUrlOf, weightOf } from './pictures.ts';
import { type ModelResponse, readResponse } from './response.ts';

/** Models that reason refuse the first, and those that do not refuse the last. */
const REFUSABLE = {
  temperature: /temperature/i,
  parallel_tool_calls: /parallel_tool_calls/,
  include: /encrypted.content is not supported/i,
};
const LAST_EVENTS = ['response.completed', 'response.incomplete', 'response.failed'];

/** An error inside a stream has no status, and a stream that breaks off or is not JSON is no `APIError` at all. */
function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof APIConnectionError || !(error instanceof APIError)) return new ApiError('unreachable');
  const { status, headers, error: inner } = error as APIError<number | undefined, Headers | undefined, object>;
  return new ApiError(status ?? 'in mid-answer', { error: inner }, headers?.get('retry-after'), NOT_FOUND_HINT);
}

function withPicture(answer: ToolAnswer): OpenAI.Responses.ResponseInputItem.FunctionCallOutput['output'] {
  const text = outputOf(answer);
  return answer.png
    ? [
        { type: 'input_text', text },
        { type: 'input_image', image_url: dataUrlOf(answer.png), detail: 'auto' },
      ]
    : text;
}

/** OpenAI's Responses API. Nothing is stored there: each request carries the history, with the reasoning encrypted. */
export class ResponsesConversation implements Conversation {
  private readonly endpoint: Endpoint;
  private readonly input: object[];

  constructor(
    readonly settings: ModelSettings,
    private readonly apiKey: string,
    private readonly options: ConversationOptions,
  ) {
    this.endpoint = new Endpoint(settings, apiKey, options.maxTokens, REFUSABLE);
    this.input = [{ role: 'user', content: options.prompt }];
  }

  async next(listener: TurnListener): Promise<Turn> {
    const { turn, text, items, tokens } = await this.endpoint.ask(listener, (attempt) =>
      this.ask(attempt).catch((error: unknown) => Promise.reject(asApiError(error))),
    );
    this.input.push(...items);
    if (text !== '') listener.onText(text);
    await listener.onTokens(tokens);
    return turn;
  }

  answer(answers: ToolAnswer[], words?: string): void {
    this.endpoint.hasPictures ||= answers.some(({ png }) => png);
    this.input.push(
      ...answers.map((answer) => ({ type: 'function_call_output', call_id: answer.id, output: withPicture(answer) })),
      ...(words ? [{ role: 'user', content: words }] : []),
    );
  }

  private request(attempt: Attempt): OpenAI.Responses.ResponseCreateParamsStreaming {
    const { maxTokens, refused } = attempt;
    const { settings, options } = this;
    // Chat Completions' name for the effort, which this API refuses.
    const { reasoning_effort: effort = settings.effort, ...extra } = settings['extra-body'];
    // Unless told otherwise, the API makes a schema strict, and with that every optional argument required.
    const tools = options.tools.map((tool) => ({ type: 'function' as const, ...tool, strict: false }));
    return {
      model: settings.model,
      max_output_tokens: maxTokens,
      store: false,
      ...(!refused.has('include') && { include: ['reasoning.encrypted_content'] }),
      ...(settings.temperature !== null && !refused.has('temperature') && { temperature: settings.temperature }),
      ...(effort !== null && { reasoning: { effort: effort as OpenAI.ReasoningEffort } }),
      ...(options.oneCallATurn && !refused.has('parallel_tool_calls') && { parallel_tool_calls: false }),
      ...extra,
      stream: true,
      instructions: options.system,
      tools: tools.length > 0 ? tools : undefined,
      input: asSeenBy(attempt, this.input, 'input_image', 'input_text') as OpenAI.Responses.ResponseInput,
    };
  }

  private client(attempt: Attempt): OpenAI {
    const { origin, pathname, searchParams } = baseUrlOf(this.settings);
    // Every value is given, since the SDK would otherwise take another address or account from the environment.
    return new OpenAI({
      baseURL: origin + pathname,
      defaultQuery: Object.fromEntries(searchParams),
      // The SDK insists on a key, which a local server does not have.
      apiKey: this.apiKey || 'none',
      defaultHeaders: this.apiKey ? {} : { authorization: null },
      adminAPIKey: null,
      organization: null,
      project: null,
      maxRetries: 0,
      logLevel: 'off',
      fetch: attempt.fetch,
      fetchOptions: { redirect: 'manual' },
    });
  }

  private async ask(attempt: Attempt): Promise<ModelResponse> {
    const request = this.request(attempt);
    for await (const event of await this.client(attempt).responses.create(request, { signal: attempt.signal })) {
      if (event.type === 'error') throw new ApiError('in mid-answer', event);
      if (!('response' in event) || !LAST_EVENTS.includes(event.type)) continue;
      const response = readResponse(event.response, weightOf(JSON.stringify(request)));
      if (response) return response;
      throw new ApiError('in mid-answer', { error: event.response.error });
    }
    throw new ApiError('unreachable');
  }
}
