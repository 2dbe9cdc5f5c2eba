import { loadSettings } from '@lodewright/config';
import { describe, expect, it } from 'vitest';
import { ApiError } from './api-error.ts';
import { Endpoint } from './endpoint.ts';

const { agent } = loadSettings({}).models;
const listener = { signal: new AbortController().signal, maxAttempts: 1 };

describe.each([
  [429, 'Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 36055.', 'model_error'],
  ['in mid-answer', 'Request too large for gpt-5 on tokens per min (TPM): Limit 30000', 'model_error'],
  [413, 'Request too large for model `qwen` on tokens per minute (TPM): Limit 12000, Requested 36055', 'model_error'],
  [402, 'This request requires more credits, or fewer max_tokens. You requested up to 32000', 'model_quota_spent'],
])('a small account that answers %s, %s', (status, message, code) => {
  const ask = (most) =>
    new Endpoint(agent, '', 32_000).ask(listener, async ({ maxTokens }) => {
      if (maxTokens > most) throw new ApiError(status, { error: { message } });
      return maxTokens;
    });

  it('is asked for fewer tokens', () => expect(ask(10_000)).resolves.toBe(8_000));

  it('fails the run in its own words if no answer is small enough', () =>
    expect(ask(0)).rejects.toMatchObject({ code, message: expect.stringContaining(message) }));
});
