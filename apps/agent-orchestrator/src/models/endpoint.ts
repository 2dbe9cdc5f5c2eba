import { causeOf, isUnknownAuthority, type ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, explain, OVER_ALLOWANCE } from './api-error.ts';
import { retryWaitMs } from './back-off.ts';
import type { TurnListener } from './conversation.ts';

/** A stream wraps each token in an event of up to about 300 bytes. */
const maxAnswerBytes = (maxTokens: number): number => Math.min(1_000_000 + 400 * maxTokens, 64_000_000);

/** The answer's limit is over the model's own, or over what is left of its context. */
const ASKS_TOO_MUCH =
  /max_(completion_|output_)?tokens.{0,80}(too large|less than|range|at most|maximum|exceed| > )|\d in the (completion|output)|requested \d+ output tokens/i;
/** OpenRouter wants credit for the longest answer that is allowed. */
const OVER_CREDIT = /or fewer max_tokens/;
const LEAST_MAX_TOKENS = 1_000;

/** Servers refuse a picture with any status: llama.cpp and Ollama with 500, OpenRouter with 404. */
const NO_VISION = /image|vision|multi-?modal|content.{0,40}must be a string/i;

/** What each endpoint and model has refused, so that it costs one failed request and not one a turn. */
const refusedFields = new Map<string, Set<string>>();

/** What one request is made with. */
export interface Attempt {
  /** Ends the attempt once the answer has more bytes than `maxTokens` can take. */
  fetch: typeof fetch;
  signal: AbortSignal;
  maxTokens: number;
  /** The fields to leave out. */
  refused: ReadonlySet<string>;
}

/** It reports what no retry would mend, since the providers' clients turn every error of a fetch into their own. */
function limitedFetch(maxBytes: number, onExcess: () => void, onUntrusted: (cause: string) => void): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, init).catch((error: unknown) => {
      if (isUnknownAuthority(error)) onUntrusted(causeOf(error));
      throw error;
    });
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, stream) => ((bytes += chunk.length) > maxBytes ? onExcess() : stream.enqueue(chunk)),
    });
    return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
  };
}

/** A conversation's way to its model, the same for every provider: limits, retries, and the cause of a failure. */
export class Endpoint {
  /** Set once the history holds a picture. If the model then refuses one, `refused` has "pictures". */
  hasPictures = false;
  private readonly refused: Set<string>;

  /** `refusable` has the fields that a request can do without, and the sign that an error is about each. */
  constructor(
    private readonly settings: ModelSettings,
    private readonly apiKey: string,
    private maxTokens: number,
    private readonly refusable: Record<string, RegExp> = {},
  ) {
    const key = [settings.provider, settings['base-url'], settings.model].join(' ');
    this.refused = refusedFields.get(key) ?? new Set();
    refusedFields.set(key, this.refused);
  }

  /** Repeats `send` at once if a refusal shows what to change, and with back-off while its faults are passing. */
  async ask<Answer>(listener: TurnListener, send: (attempt: Attempt) => Promise<Answer>): Promise<Answer> {
    for (let failures = 0; ;) {
      const attempt = this.attempt(listener.signal);
      try {
        return await send(attempt);
      } catch (error) {
        attempt.signal.throwIfAborted();
        if (!(error instanceof ApiError)) throw error;
        if (this.adaptTo(error, attempt)) continue;
        const retries = ['busy', 'unreachable'].includes(error.kind) && ++failures < (listener.maxAttempts ?? Infinity);
        const waitMs = retries ? retryWaitMs(failures, error.retryAfter, Math.random()) : null;
        if (waitMs === null) throw explain(error, this.settings, this.apiKey);
        listener.onRetry(waitMs);
        await sleep(waitMs, undefined, { signal: listener.signal });
      }
    }
  }

  private attempt(signal: AbortSignal): Attempt {
    const [fatal, maxBytes] = [new AbortController(), maxAnswerBytes(this.maxTokens)];
    const message = `The model's answer passed ${Math.round(maxBytes / 1e6)} MB with no end. Check the server at models.${this.settings.role}.base-url.`;
    return {
      fetch: limitedFetch(
        maxBytes,
        () => fatal.abort(new Failure('model_error', message)),
        (cause) => fatal.abort(new Failure('model_unreachable', `The model's API is not trusted (${cause}).`)),
      ),
      signal: AbortSignal.any([signal, fatal.signal]),
      maxTokens: this.maxTokens,
      refused: new Set(this.refused),
    };
  }

  private adaptTo({ status, text }: ApiError, sent: Attempt): boolean {
    const isInvalid = status === 400 || status === 422;
    if ((isInvalid && ASKS_TOO_MUCH.test(text)) || OVER_ALLOWANCE.test(text) || OVER_CREDIT.test(text))
      return (this.maxTokens = Math.floor(this.maxTokens / 2)) >= LEAST_MAX_TOKENS;
    if (this.hasPictures && !sent.refused.has('pictures') && NO_VISION.test(text))
      return !!this.refused.add('pictures');
    if (!isInvalid) return false;
    const [field] =
      Object.entries(this.refusable).find(([name, sign]) => !sent.refused.has(name) && sign.test(text)) ?? [];
    if (field) this.refused.add(field);
    return field !== undefined;
  }
}
