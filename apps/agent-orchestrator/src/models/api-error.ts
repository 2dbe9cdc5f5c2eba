import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';

const CONTEXT_FULL = new RegExp(
  [
    'context[ _](length|window|size|limit)', // OpenAI, DeepSeek, OpenRouter, vLLM, llama.cpp, LM Studio
    '(prompt|input) is too long', // Anthropic, Bedrock
    'input token count.{0,40}exceeds', // Gemini
    'maximum prompt length', // xAI
    'reduce the length of the messages', // Groq
    'exceeded model token limit', // Kimi
  ].join('|'),
  'i',
);
/** Ollama's 500, once it has dropped the request to make room. */
const REQUEST_DROPPED = /no user query found in messages/i;
const OUT_OF_CREDIT = /insufficient[ _](quota|balance)|billing_error|credit balance is too low|API usage limits/i;
/** Gemini words a minute's limit as OpenAI words an empty account, so only the limit's name tells them apart. */
const DAILY_LIMIT = /per[ -]?day|limit: 0\b/i;
/** One request, its answer's limit included, is over a whole minute's allowance. So waiting does not help. */
export const OVER_ALLOWANCE = /request too large.{0,200}tokens per min/i;
/** Gemini, DeepSeek and OpenRouter answer these with 400. */
const BAD_KEY = /API[ _]key[ _](not valid|invalid|expired)|pass a valid API key/i;
const UNKNOWN_MODEL = /model_not_found|model not exist|not a valid model id/i;

export const OLLAMA_FIX =
  'Start Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more, or raise it in the settings of its app.';

/** One attempt that a provider did not answer. */
export class ApiError extends Error {
  /** Gemini wraps it in an array. */
  private readonly body: unknown;

  constructor(
    readonly status: number | 'unreachable' | 'in mid-answer',
    body?: unknown,
    private readonly retryAfterHeader?: string | null,
    /** What else to check after a 404. */
    readonly notFoundHint = '',
  ) {
    super(`The model's API failed: ${status}`);
    this.body = Array.isArray(body) ? body[0] : body;
  }

  /** The start of the whole body, to look for signs in: providers put them in a code, a type or the details. */
  get text(): string {
    return JSON.stringify(this.body ?? '').slice(0, 10_000);
  }

  /** In seconds. Gemini gives it in the body. */
  get retryAfter(): string | undefined {
    return this.retryAfterHeader ?? /"retryDelay":"([\d.]+)s"/.exec(this.text)?.[1];
  }

  /** Providers put their reason in `error.message`, in `error` or in `message`. */
  get reason(): string {
    const { error, message } = (this.body ?? {}) as { error?: { message?: unknown }; message?: unknown };
    return [error?.message, error, message].find((words) => typeof words === 'string') ?? 'no reason given';
  }

  get kind(): 'unreachable' | 'quota' | 'key' | 'model' | 'dropped' | 'context' | 'busy' | 'request' {
    const { status, text } = this;
    if (status === 'unreachable') return 'unreachable';
    if (status === 402 || OUT_OF_CREDIT.test(text) || (status === 429 && DAILY_LIMIT.test(text))) return 'quota';
    if (status === 401 || status === 403 || BAD_KEY.test(text)) return 'key';
    if (status === 404 || UNKNOWN_MODEL.test(text)) return 'model';
    if (OVER_ALLOWANCE.test(text)) return 'request';
    if (REQUEST_DROPPED.test(text)) return 'dropped';
    if (status === 413 || (status !== 429 && CONTEXT_FULL.test(text))) return 'context';
    return status === 'in mid-answer' || [408, 409, 429].includes(status) || status >= 500 ? 'busy' : 'request';
  }
}

/** The cause and the fix, without the key. */
export function explain(fault: ApiError, settings: ModelSettings, apiKey: string): Failure {
  const { role, model, 'api-key-env': variable } = settings;
  const { status, reason } = fault;
  const said = `${status}: ${(apiKey ? reason.replaceAll(apiKey, '[key]') : reason).slice(0, 300)}`;
  switch (fault.kind) {
    case 'unreachable':
      return new Failure(
        'model_unreachable',
        `The model's API gave no usable answer. Check the network, and models.${role}.base-url.`,
      );
    case 'quota':
      return new Failure(
        'model_quota_spent',
        `The provider's credit or quota is spent (${said}). Add credit to the account of ${variable}, or wait until its quota starts again.`,
      );
    case 'key':
      return new Failure('model_key_refused', `The model's API refused the key (${said}). Check ${variable}.`);
    case 'model':
      return new Failure(
        'model_not_found',
        `The API does not know the model ${model} (${said}). Check models.${role}.model${fault.notFoundHint}.`,
      );
    case 'dropped':
      return new Failure('context_full', `Ollama dropped the request, since its context is too small. ${OLLAMA_FIX}`);
    case 'context':
      return new Failure(
        'context_full',
        "The run outgrew the model's context window. Ask for less at a time, or raise a local server's context length.",
      );
    case 'busy':
      return new Failure('model_busy', `The model's API is busy or down (${said}). Try again later.`);
    case 'request': {
      const fix = reason.includes('/v1/responses') ? ` Set models.${role}.provider to openai-responses.` : '';
      return new Failure('model_error', `The model's API refused the request (${said}).${fix}`);
    }
  }
}
