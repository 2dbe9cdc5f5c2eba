import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import { retryWaitMs } from './back-off.ts';
import type { TurnListener } from './conversation.ts';

/** One attempt that a provider did not answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number | 'unreachable' | 'in mid-answer',
    readonly body?: unknown,
    readonly retryAfter?: string | null,
    /** What else to check after a 404. */
    readonly notFoundHint = '',
  ) {
    super(`The model's API failed: ${status}`);
  }

  get isTransient(): boolean {
    return typeof this.status === 'string' || [408, 409, 429].includes(this.status) || this.status >= 500;
  }

  /** Providers put their reason in `error.message`, in `error` or in `message`. */
  get reason(): string {
    const { error, message } = (this.body ?? {}) as { error?: { message?: unknown }; message?: unknown };
    return [error?.message, error, message].find((words) => typeof words === 'string') ?? 'no reason given';
  }
}

function explain(fault: ApiError, settings: ModelSettings, apiKey: string): Failure {
  const { role, model, 'api-key-env': variable } = settings;
  const { status, reason } = fault;
  if (status === 'unreachable') {
    return new Failure(
      'model_unreachable',
      `The model's API gave no usable answer. Check the network, and models.${role}.base-url.`,
    );
  }
  const said = `${status}: ${(apiKey ? reason.replaceAll(apiKey, '[key]') : reason).slice(0, 300)}`;
  if (status === 401 || status === 403) {
    return new Failure('model_key_refused', `The model's API refused the key (${said}). Check ${variable}.`);
  }
  if (status === 404) {
    return new Failure(
      'model_not_found',
      `The API does not know the model ${model} (${said}). Check models.${role}.model${fault.notFoundHint}.`,
    );
  }
  if (fault.isTransient)
    return new Failure('model_busy', `The model's API is busy or down (${said}). Try again later.`);
  return new Failure('model_error', `The model's API refused the request (${said}).`);
}

/** Repeats an attempt, with back-off, while its faults are of the passing kind. Then it names the cause. */
export async function withRetries<Answer>(
  settings: ModelSettings,
  apiKey: string,
  listener: TurnListener,
  ask: () => Promise<Answer>,
): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask();
    } catch (error) {
      listener.signal.throwIfAborted();
      if (!(error instanceof ApiError)) throw error;
      const retries = error.isTransient && attempt < (listener.maxAttempts ?? Infinity);
      const waitMs = retries ? retryWaitMs(attempt, error.retryAfter, Math.random()) : null;
      if (waitMs === null) throw explain(error, settings, apiKey);
      listener.onRetry(waitMs);
      await sleep(waitMs, undefined, { signal: listener.signal });
    }
  }
}
