import { loadSettings } from '@lodewright/config';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { describe, expect, it, onTestFinished } from 'vitest';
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

it.skipIf(process.platform === 'win32')('names the fix for a certificate from a private authority', async () => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout -'.split(' ');
  const pem = execFileSync('openssl', request, { stdio: ['ignore', 'pipe', 'ignore'] });
  const server = createServer({ key: pem, cert: pem }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const asking = new Endpoint(agent, '', 1_000).ask(listener, ({ fetch }) =>
    fetch(`https://127.0.0.1:${server.address().port}`).catch(() => Promise.reject(new ApiError('unreachable'))),
  );
  await expect(asking).rejects.toThrow('NODE_EXTRA_CA_CERTS');
});
