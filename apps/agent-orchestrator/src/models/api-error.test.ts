import { loadSettings } from '@lodewright/config';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ApiError, explain } from './api-error.ts';

const { agent } = loadSettings({}).models;
const said = (message, fields = {}) => ({ error: { message, ...fields } });
const geminiLimit = (quotaId) => [
  said('You exceeded your current quota, please check your plan and billing details.', {
    status: 'RESOURCE_EXHAUSTED',
    details: [{ violations: [{ quotaId }] }, { retryDelay: '5s' }],
  }),
];

it.each([
  ['context_full', 400, said('prompt is too long: 213462 tokens > 200000 maximum')],
  ['context_full', 413, said('Request exceeds the maximum size', { type: 'request_too_large' })],
  ['context_full', 'in mid-answer', said('Your input exceeds the context window of this model.')],
  ['context_full', 400, [said('The input token count (1196265) exceeds the maximum number of tokens allowed')]],
  ['context_full', 400, said("This model's maximum prompt length is 131072 but the request contains 537812 tokens")],
  ['context_full', 400, said('Please reduce the length of the messages or completion.')],
  ['context_full', 400, { message: "This model's maximum context length is 8192 tokens." }],
  ['context_full', 400, said('the request exceeds the available context size, try increasing it')],
  ['context_full', 500, { error: 'no user query found in messages' }],
  ['model_quota_spent', 429, said('You exceeded your current quota.', { code: 'insufficient_quota' })],
  ['model_quota_spent', 400, said('Your credit balance is too low to access the Anthropic API.')],
  ['model_quota_spent', 402, said('Insufficient Balance')],
  ['model_quota_spent', 429, geminiLimit('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
  ['model_busy', 429, geminiLimit('GenerateRequestsPerMinutePerProjectPerModel-FreeTier')],
  ['model_busy', 529, said('Overloaded')],
  ['model_key_refused', 400, [said('API key not valid. Please pass a valid API key.')]],
  ['model_not_found', 400, said('Model Not Exist')],
  ['model_error', 400, said('Unknown name "seed"')],
])('reads %s from %s %j', (code, status, body) => {
  expect(explain(new ApiError(status, body), agent, '').code).toBe(code);
});

it("takes the reason and the wait out of Gemini's array", () => {
  expect(new ApiError(429, geminiLimit('PerMinute'))).toMatchObject({
    reason: expect.stringContaining('You exceeded'),
    retryAfter: '5',
  });
});

it('explains any body briefly, and never repeats the key', () => {
  const bodies = fc.oneof(
    fc.jsonValue(),
    fc.string({ maxLength: 400, size: 'max' }).map((start) => [said(`${start}sk-secret`)]),
  );
  const holds = (status, body) => {
    const { message } = explain(new ApiError(status, body), agent, 'sk-secret');
    expect(message).not.toContain('sk-s');
    expect(message.length).toBeLessThan(600);
  };
  fc.assert(fc.property(fc.constantFrom(400, 401, 402, 404, 429, 500), bodies, holds), { seed: 18 });
});
